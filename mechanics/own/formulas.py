"""Formulas: dice notation with names in it. The names become numbers, and the dice parser reads it.

`(Nivel)d6 + DES` becomes `3d6 + 2`. Nothing else ever evaluates a formula.
"""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from mechanics.dice.limits import checked_bounds
from mechanics.dice.notation import parse
from mechanics.dice.tokens import LOOSE_OPERATOR, PRODUCT_SIGNS, TOKEN
from mechanics.dice.tree import FUNCTIONS
from mechanics.refusal import Refusal

# The sum of the scores that a roll's line names.
SCORES = "$"
_NOTATION_WORDS = {*FUNCTIONS, *PRODUCT_SIGNS, "min", "max"}


@dataclass(frozen=True, slots=True)
class Piece:
    """A part of a formula: the key of a name, a dice term, or any other token."""

    kind: Literal["name", "dice", "other"]
    text: str
    # The formulas of a term's number of dice and of its sides, as in `($)d6` and `1d($)`.
    count: "Formula" = ()
    sides: "Formula" = ()
    # What follows sides that are a formula, as the `!` of `1d($)!` does.
    operators: str = ""


Formula = tuple[Piece, ...]
# Returns the number that the key of a name stands for.
Lookup = Callable[[str], int]


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return a name in lower case, with single spaces and no accents."""
    letters = unicodedata.normalize("NFD", " ".join(name.lower().split()))
    return "".join(each for each in letters if not unicodedata.combining(each))


@lru_cache(maxsize=4096)
def read_formula(text: str) -> Formula:
    """Return a formula's pieces. `1d8 + Ojo clínico` has dice, a sign and one name."""
    pieces: list[Piece] = []
    folded = name_key(text).replace("−", "-").replace("–", "-")
    for term, token in TOKEN.findall(folded):
        # A lone `d` is the middle of `(Nivel)d($)`.
        dice = token if token == "d" else term
        last = pieces[-1] if pieces else Piece("other", "")
        if dice.startswith("d") and last.text in (")", SCORES):
            pieces.append(Piece("dice", dice, count=_pop_value(pieces)))
        elif dice:
            pieces.append(Piece("dice", dice))
        elif last.sides and LOOSE_OPERATOR.match(token):
            pieces[-1] = replace(last, operators=last.operators + token)
        elif token.isalpha() and last.kind == "name" and last.text != SCORES and token != "x":
            pieces[-1] = Piece("name", f"{last.text} {token}")
        elif token == SCORES or (token.isalpha() and token not in _NOTATION_WORDS):
            pieces.append(Piece("name", token))
        else:
            pieces.append(Piece("other", token))
        _attach_sides(pieces)
    return tuple(pieces)


def _attach_sides(pieces: list[Piece]) -> None:
    """Make the value that has just ended the sides of a term that lacks them, as `1d($)` does."""
    if pieces[-1].text not in (")", SCORES):
        return
    before = list(pieces)
    sides = _pop_value(before)
    if before and before[-1].kind == "dice" and before[-1].text.endswith("d"):
        pieces[:] = [*before[:-1], Piece("dice", before[-1].text, before[-1].count, sides)]


def _pop_value(pieces: list[Piece]) -> Formula:
    """Remove and return the last piece or, if it closes a bracket, all that is in the brackets."""
    depth = 0
    for at in reversed(range(len(pieces))):
        depth += {")": 1, "(": -1}.get(pieces[at].text, 0)
        if depth == 0:
            value = tuple(pieces[at:])
            del pieces[at:]
            return value
    raise Refusal("dice-brackets")


def names_in(formula: Formula) -> list[str]:
    """Return the key of each name in a formula, as often as it is there."""
    names = []
    for piece in formula:
        if piece.kind == "name":
            names.append(piece.text)
        names += names_in(piece.count + piece.sides)
    return names


def has_dice(formula: Formula) -> bool:
    return any(piece.kind == "dice" for piece in formula)


def split_target(formula: Formula) -> tuple[Formula, bool, Formula]:
    """Return a roll's dice, whether they must come under its target, and that target if any."""
    for at, piece in enumerate(formula):
        for sign in (("<", "="), (">", "="), ("≤",), ("≥",)):
            if tuple(each.text for each in formula[at : at + len(sign)]) == sign:
                if at + len(sign) == len(formula):
                    raise Refusal("dice-missing-value")
                return formula[:at], piece.text in "<≤", formula[at + len(sign) :]
    return formula, False, ()


def write_notation(formula: Formula, lookup: Lookup) -> str:
    """Return a formula as plain notation. A term with no dice, or with no sides, is 0."""
    return " ".join([_write_piece(piece, lookup) for piece in formula]).replace("+ -", "- ")


def _write_piece(piece: Piece, lookup: Lookup) -> str:
    if piece.kind == "name":
        return str(lookup(piece.text))
    count = evaluate(piece.count, lookup) if piece.count else None
    sides = evaluate(piece.sides, lookup) if piece.sides else None
    if any(number is not None and number < 1 for number in (count, sides)):
        return "0"
    # A plain `d66` would be two six-sided dice.
    written_sides = "066" if sides == 66 else sides or ""
    return f"{count or ''}{piece.text}{written_sides}{piece.operators}"


def evaluate(formula: Formula, lookup: Lookup) -> int:
    """Return the value of a formula that has no dice."""
    return _value_of(write_notation(formula, lookup))


@lru_cache(maxsize=4096)
def _value_of(notation: str) -> int:
    value, _ = checked_bounds(parse(notation).expression)
    return value


def bounds(formula: Formula, range_of: Callable[[str], tuple[int, int]]) -> tuple[int, int]:
    """Return the least and the most that a formula gives, or refuse one that can go wrong."""
    written = []
    for piece in formula:
        if piece.kind == "name":
            # A coin between the ends of the range, since the parser knows the bounds of dice.
            low, high = range_of(piece.text)
            written.append(f"(1d2*{high - low}{2 * low - high:+})")
            continue
        if has_dice(piece.count + piece.sides):
            raise Refusal("dice-computed")
        count = min(max(bounds(piece.count, range_of)[1], 1), 9) if piece.count else ""
        sides = min(max(bounds(piece.sides, range_of)[1], 2), 20) if piece.sides else ""
        written.append(f"{count}{piece.text}{sides}{piece.operators}")

    notation = parse(" ".join(written))
    if notation.repeats > 1:
        raise Refusal("rule-repeats")
    return checked_bounds(notation.expression)
