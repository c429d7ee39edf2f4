"""Choose the buttons of a question: those of a refusal's corrected lines that would succeed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from bot.gateway.calls import Call, trial
from bot.gateway.secrecy_option import find_secrecy_option, fix_in_secret
from bot.gateway.sending import Interaction
from bot.gateway.typed import strip_preview
from bot.reading.secrecy import has_secrecy_cue
from bot.text.options import COMMAND, split_option, with_option
from bot.ui.refusals import MAX_FIXES, Offer
from mechanics.refusal import Fix, Refusal, reworded

_MOST_FIXES_OF_A_REFUSAL = 5
_MOST_TRIALS = 20
# Long lines take longer to read, so fewer of them are tried.
_MOST_CHARACTERS = 2000
# The kinds of fix that leave the doubtful words as a comment.
_AS_COMMENT = ("comment", "publish")


async def offers_for(interaction: Interaction, call: Call, fixes: Sequence[str]) -> list[Offer]:
    """Return the first few fixes that would succeed. «Es un comentario» is last, if it would."""
    line = strip_preview(call.line or "")
    trials = _Trials(interaction, call, {call.line}, bool(fixes) and has_secrecy_cue(line))
    # A plain string becomes a `Fix` of no kind.
    own = [reworded(fix, fix) for fix in fixes]

    # The comment is tried first, so that the others cannot use up its trials.
    last = (await trials.working(line, [fix for fix in own if fix.kind in _AS_COMMENT]))[:1]
    offers = await trials.working(line, [fix for fix in own if fix.kind not in _AS_COMMENT])

    # Where every button would publish what may be a secret, the first is offered in secret too.
    found, option = offers + last, find_secrecy_option(call.command)
    if found and option and all(offer.publishes for offer in found):
        offers = await trials.working(line, [fix_in_secret(found[0].fix, option)]) + offers
    return offers[: MAX_FIXES - len(last)] + last


@dataclass
class _Trials:
    """The corrected lines that have been tried for one call."""

    interaction: Interaction
    call: Call
    tried: set[str | None]
    has_secrecy_cue: bool

    async def working(self, typed: str, fixes: Sequence[Fix]) -> list[Offer]:
        """Return those that succeed. One that meets a second question gives way to its answers."""
        found = []
        for fix in fixes[:_MOST_FIXES_OF_A_REFUSAL]:
            fix = _with_comment_and_options(typed, fix)
            characters = sum(len(each or "") for each in self.tried)
            if fix in self.tried or len(self.tried) > _MOST_TRIALS or characters > _MOST_CHARACTERS:
                continue
            self.tried.add(fix)

            ending = await trial(self.interaction, self.call.fixed(self.interaction, fix))
            if isinstance(ending, Refusal):
                found.append(await self.working(fix, _further_fixes(fix, ending)))
            else:
                found.append([Offer(fix, publishes=self.has_secrecy_cue and ending.is_public)])

        # Each fix has its first offer shown before any has its second.
        return [offer for rank in zip_longest(*found) for offer in rank if offer]


def _further_fixes(fix: Fix, refusal: Refusal) -> list[Fix]:
    """Return the fixes of a corrected line's own refusal that still do what it set out to do."""
    # What is left once a word is made a comment may no longer be what was meant.
    if fix.kind == "comment":
        return []
    further = []
    for line in refusal.fixes:
        next_fix = reworded(line, line)
        if next_fix.kind in _AS_COMMENT:
            keeps_word = fix.kind == "spelling" and fix.word not in next_fix.partition("#")[2]
            if fix.kind == "secret" or keeps_word:
                # The first fix's label still says all that has changed.
                further.append(reworded(fix, next_fix))
        # A word that went to the comment with a cue for secrecy may be the one that is missing.
        elif next_fix.kind != "with" or fix.kind not in ("secret", "publish"):
            further.append(next_fix)
    return further


def _with_comment_and_options(typed: str, fix: Fix) -> Fix:
    """Return a fix with the comment of the line that it mends, and the options that this filled."""
    typed, old_options = split_option(typed)
    line, new_options = split_option(fix)
    comment = typed.partition(" # ")[2]
    if comment.partition(";")[0] not in fix and COMMAND not in new_options:
        line = f"{line} # {comment}"
    for option, value in (old_options | new_options).items():
        line = with_option(line, option, value)
    return reworded(fix, line)
