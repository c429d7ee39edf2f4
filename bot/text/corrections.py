"""Reading a correction: `dif 8`, `+2`, `agi`, `a: Bruno, Elena`."""

import re
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.text.adjustments import Shift, read_adjustment
from bot.text.line import Line, fold, tidy
from bot.text.phrase import Phrase
from bot.text.rolls import Roll
from bot.text.terms import Kind, bounded
from mechanics.d6.checks import D6Test
from mechanics.fantasia.checks import Check
from mechanics.refusal import Refusal
from mechanics.rolls import BaseRoll
from mechanics.sheet import Modifiers, nonzero
from mechanics.sums import Sum

RollT = TypeVar("RollT", bound=BaseRoll)

_LONGEST = 6000
_TARGETS = re.compile(r"(?<!\S)(?:a|como|objetivo|personaje) ?: ?")
_DEFENCE = re.compile(r"\b(?:def|defensa|de|dm)(?=[ :=]*-?[0-9])")
_WAS = re.compile(r"^(?:no,? )?(?:era|es|va) (?:con |de |la |el |un )?", re.IGNORECASE)
_MODIFIER = re.compile(r"(?:mod\w*|situacion)? ?[.:=]? ?([+-]?) ?([0-9]+)\.?")


@dataclass(frozen=True, slots=True)
class Correction:
    # Whatever is not the list of characters.
    line: Line
    targets: str | None

    def as_defence(self) -> Line:
        """The line, with a defence that it names read as a difficulty."""
        return Line.read(_DEFENCE.sub("dif ", self.line.body))

    def modifier(self) -> int | None:
        """The whole line as one number, for an action that takes nothing else."""
        if not self.line.body:
            return None
        found = _MODIFIER.fullmatch(self.line.body)
        if not found:
            raise Refusal("correct-modifier")
        return bounded(int(found[1] + found[2]))


def read_correction(text: str) -> Correction:
    typed = _WAS.sub("", tidy(text, _LONGEST))
    found = _TARGETS.search(fold(typed))
    correction = Correction(
        Line.read(typed[: found.start()] if found else typed),
        typed[found.end() :] if found else None,
    )
    if not (correction.targets.strip() if correction.targets is not None else correction.line.body):
        raise Refusal("correct-what")
    return correction


def reread_shift(shift: Shift, line: Line) -> Shift:
    """Another fixed amount for an adjustment that had no dice."""
    is_amount = not line.body[0].isalpha() or line.body.startswith("max")
    again = read_adjustment(f"{shift.reserve} {line.typed}" if is_amount else line.typed)
    if not isinstance(again, Shift) or any(
        s.amount and "d" in s.amount.notation for s in (shift, again)
    ):
        raise Refusal("correct-amount")
    return replace(again, reason=again.reason or shift.reason)


def corrected_numbers(
    roll: RollT, phrase: Phrase, named: Modifiers | None, target: int | None
) -> RollT:
    """A roll with what a correction gives of these: named modifiers, a bonus, a difficulty."""
    if stray := phrase.of(Kind.DICE, Kind.MODE, Kind.LUCK, Kind.OPTION, Kind.WORD):
        raise Refusal("correct-keeps-dice", text=phrase.text(stray[0]))
    bonus = phrase.bonus() if phrase.of(Kind.SIGN) and phrase.of(Kind.NUMBER) else roll.bonus
    return replace(
        roll,
        modifiers=(roll.named_modifiers if named is None else named) + nonzero(bonus=bonus),
        difficulty=roll.difficulty if target is None else target,
    )


def corrected_sum(roll: Roll, phrase: Phrase, target: int | None, is_new_sheet: bool) -> Roll:
    if phrase.of(Kind.SCORE) or (is_new_sheet and roll.named_modifiers):
        raise Refusal("correct-sum")
    return corrected_numbers(roll, phrase, None, target)


def line_of(roll: Roll) -> str:
    """A line that plans this roll."""
    match roll:
        case D6Test():
            words = [roll.mode.value, *roll.scores]
        case Check():
            words = ["2d", roll.score or ""]
        case Sum():
            words = [roll.notation, *(p.source for p in roll.named_modifiers)]
    bonus = f"{roll.bonus:+}" if roll.bonus else ""
    difficulty = "" if roll.difficulty is None else f"dif {roll.difficulty}"
    return " ".join(filter(None, (" + ".join(filter(None, words)), bonus, difficulty)))
