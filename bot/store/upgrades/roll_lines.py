"""The intent of a roll's line that version 1 stored, when any unknown word was a comment."""

from bot.core.registry import System
from bot.core.stored import Rules, Sheet
from bot.reading.rolls import Setting, read_roll
from mechanics.refusal import Fix, Refusal
from mechanics.rolls import Intent

_MOST_TRIALS = 12


def stored_intent(line: str, comment: str, rules: Rules, sheet: Sheet | None) -> Intent | None:
    """Return what a line asked to roll, or None if it no longer reads.

    `comment` is what that version took for its comment, so none of it is read now.
    """
    line = line.partition("#")[0]
    for words in comment.replace(" … ", " · ").split(" · "):
        line = f" {line} ".replace(f" {words} ", " ", 1)
    # A dash tied a comment to the dice, and a comment may label them as damage.
    line = f"{line.strip().removeprefix('- ').removesuffix(' -')} # {comment}".rstrip("# ")
    for command in sorted(System, key=lambda system: system != rules.kind):
        if intent := _without_asking(line, Setting.of(command, rules, sheet)):
            return intent
    return None


def _without_asking(line: str, setting: Setting) -> Intent | None:
    """Answer each question as that version did: declared words count, and others are comment."""
    for _ in range(_MOST_TRIALS):
        try:
            return read_roll(line, setting)[1].intent
        except Refusal as refusal:
            fixes = [fix for fix in refusal.fixes if _adds_nothing(fix, line)]
            if refusal.reason == "several-readings":
                # In `men con +1` it took «con» for the score, which is the longer way to write it.
                fixes = sorted(refusal.fixes, key=len, reverse=True)
            if not fixes:
                break
            line = fixes[0]
    return None


def _adds_nothing(fix: str, line: str) -> bool:
    """Say whether a fix only tells which words of a line count, and which are its comment."""
    if not isinstance(fix, Fix):
        return False
    return fix.kind in ("comment", "publish") or (fix.kind == "with" and fix.word in line)
