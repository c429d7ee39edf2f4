"""Reading a correction: `dif 8`, `+2`, `agi`, `a: Bruno, Elena`."""

import re
from dataclasses import replace

from bot.text.line import Line, fold, tidy
from bot.text.phrase import Phrase
from bot.text.terms import Kind, bounded
from mechanics.refusal import Refusal
from mechanics.rolls import Intent
from mechanics.states import Scale

_LONGEST = 6000
_TARGETS = re.compile(r"(?<!\S)(a|como|objetivo|personaje) ?: ?|^al? (?!la mitad|doble)(?=[a-z])")
_DEFENCE = re.compile(r"\b(?:def|defensa|de|dm)(?=[ :=]*-?[0-9])")
_WAS = re.compile(r"^(?:no,? )?(?:era|es|va) (?:con |de |la |el |un )?", re.IGNORECASE)
_REASON = re.compile(r"(?<=[0-9]),? por (?=[^0-9#]+$)(?!dos\b)")
_WAS_OR_SCORE = re.compile(r"[Ff]ue (?=\S)")
_SCALES: dict[str, Scale | None] = {"x1": None, "x2": Scale.DOUBLE, "doble": Scale.DOUBLE}
_SCALES |= dict.fromkeys(("½", "1/2", "/2", "mitad"), Scale.HALF)
_SCALE = re.compile(
    r"(?<!\S)(?:dano |el |la )?([x×*][12]|doble|½|1?/2|mitad)(?: (?:del? )?dano)?(?!\S)"
)
_SAID_SCALE = re.compile(
    r"(?<=[0-9d)]),? (?:(?:a )?la |[ea]l )?(mitad|doble)(?: del? dano)?(?= por |,|$)"
)
_MODIFIER = re.compile(r"(?:mod\w*|situacion)? ?[.:=]? ?([+-]?) ?([0-9]+)\.?")


def read_correction(text: str, names_roller: bool) -> tuple[Line, str | None]:
    """Whatever is not the list of characters, and that list: of who rolls, or of its targets."""
    typed = _WAS.sub("", tidy(text, _LONGEST))
    if was := _WAS_OR_SCORE.match(typed):
        rest = typed[was.end() :]
        raise Refusal("was-or-score", fixes=[rest, f"fuerza {rest}"])
    keys = [*_TARGETS.finditer(fold(typed))]
    if any(each[1] == ("objetivo" if names_roller else "como") for each in keys):
        raise Refusal("correct-no-target" if names_roller else "correct-actor")
    found = keys[0] if keys else None
    line = Line.read(_REASON.sub(" # por ", typed[: found.start()] if found else typed, count=1))
    if not (typed[found.end() :].strip() if found else line.body):
        raise Refusal("correct-what")
    return line, typed[found.end() :] if found else None


def as_defence(line: Line) -> Line:
    """The line, with a defence that it names read as a difficulty."""
    return Line.read(_DEFENCE.sub("dif ", line.body))


def without_scale(line: Line, current: Scale | None) -> tuple[Line, Scale | None]:
    """The line without the `x2` or `½` that it may say of some damage, and what stands of that."""
    found = _SCALE.search(line.body)
    if found is None:
        return line, current
    return Line.read(line.swap(*found.span())), _SCALES[
        found[1].replace("×", "x").replace("*", "x")
    ]


def without_said_scale(line: Line) -> tuple[Line, Scale | None]:
    """For a new amount, where only a word right after it counts: `pv -2d a la mitad`."""
    found = _SAID_SCALE.search(line.body)
    return (Line.read(line.swap(*found.span())), _SCALES[found[1]]) if found else (line, None)


def read_modifier(line: Line, current: int) -> int:
    """The whole line as one number, for an action that takes nothing else."""
    if not line.body:
        return current
    found = _MODIFIER.fullmatch(line.body)
    if not found:
        raise Refusal("correct-modifier")
    return bounded(int(found[1] + found[2]))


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
