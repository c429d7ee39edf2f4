"""Reading a correction: `dif 8`, `+2`, `agi`, `a: Bruno, Elena`."""

import re
from dataclasses import replace

from bot.text.adjustments import Shift, read_adjustment
from bot.text.line import Line, fold, tidy
from bot.text.phrase import Phrase
from bot.text.terms import Kind, bounded
from mechanics.refusal import Refusal
from mechanics.rolls import Intent

_LONGEST = 6000
_TARGETS = re.compile(r"(?<!\S)(?:a|como|objetivo|personaje) ?: ?")
_DEFENCE = re.compile(r"\b(?:def|defensa|de|dm)(?=[ :=]*-?[0-9])")
_WAS = re.compile(r"^(?:no,? )?(?:era|es|va) (?:con |de |la |el |un )?", re.IGNORECASE)
_MODIFIER = re.compile(r"(?:mod\w*|situacion)? ?[.:=]? ?([+-]?) ?([0-9]+)\.?")


def read_correction(text: str) -> tuple[Line, str | None]:
    """Whatever is not the list of characters, and that list."""
    typed = _WAS.sub("", tidy(text, _LONGEST))
    found = _TARGETS.search(fold(typed))
    line = Line.read(typed[: found.start()] if found else typed)
    if not (typed[found.end() :].strip() if found else line.body):
        raise Refusal("correct-what")
    return line, typed[found.end() :] if found else None


def as_defence(line: Line) -> Line:
    """The line, with a defence that it names read as a difficulty."""
    return Line.read(_DEFENCE.sub("dif ", line.body))


def read_modifier(line: Line, current: int) -> int:
    """The whole line as one number, for an action that takes nothing else."""
    if not line.body:
        return current
    found = _MODIFIER.fullmatch(line.body)
    if not found:
        raise Refusal("correct-modifier")
    return bounded(int(found[1] + found[2]))


def amended_shift(shift: Shift, line: Line) -> Shift:
    is_amount = not line.body[0].isalpha() or line.body.startswith("max")
    again = read_adjustment(f"{shift.reserve} {line.typed}" if is_amount else line.typed)
    if not isinstance(again, Shift):
        raise Refusal("not-correctable")
    return replace(again, reason=again.reason or shift.reason)


def with_numbers(intent: Intent, phrase: Phrase, difficulty: int | None) -> Intent:
    """An intent with the bonus and the difficulty that a correction gives, if it does."""
    if stray := phrase.of(Kind.DICE, Kind.MODE, Kind.LUCK, Kind.OPTION, Kind.WORD):
        raise Refusal("correct-keeps-dice", text=phrase.text(stray[0]))
    if intent.notation and phrase.of(Kind.SCORE):
        raise Refusal("correct-only-numbers")
    return replace(
        intent,
        bonus=phrase.bonus() if phrase.of(Kind.SIGN) and phrase.of(Kind.NUMBER) else intent.bonus,
        difficulty=intent.difficulty if difficulty is None else difficulty,
    )
