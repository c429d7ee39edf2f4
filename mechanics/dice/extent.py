"""Find where dice notation ends in a line that goes on with something else."""

import re

from mechanics.dice.limits import MAX_DEPTH
from mechanics.dice.tokens import (
    CLOSERS,
    LOOSE_OPERATOR,
    OTHER_FUNCTION,
    PRODUCT_SIGNS,
    TOKEN,
)
from mechanics.dice.tree import FUNCTIONS
from mechanics.refusal import Refusal

_OPERATORS = {"+", "-", "%", "^", "**", "<", ">", "=", "!=", *PRODUCT_SIGNS}
_FUNCTIONS = {*FUNCTIONS, "min", "max"}
# `4d6--2` and `1d6+1d8 kh1`.
_PER_DIE = re.compile(r"(?<!\w)(([0-9]+)d[0-9]+) ?(\+\+|--) ?([0-9]+)(?![\w.,])")
_POOLED = re.compile(r"(?<!\w)((?:[0-9]*d[0-9]+!? ?\+ ?)+([0-9]*)d[0-9]+!?) (k[hl]?([0-9]*))\b")


def notation_end(text: str, start: int) -> int:
    """Return where the notation that begins at `start` ends, which is `start` if there is none.

    Wrong notation counts too, such as `6 4d6`, so that the parser can say what is wrong with it.
    """
    end = last_value = start
    depth, previous = 0, ""
    for found in TOKEN.finditer(text, start):
        token, rest, is_glued = found[0], text[found.end() :], found.start() == last_value
        # `>=` and `<=` compare the total with a difficulty, which is no part of the dice.
        if text.startswith((">=", "=>", "<="), found.start()):
            break
        # A label may stand apart from its dice in a sum that plainly has labels.
        if token[0] == "[" and (
            rest.lstrip()[:1] in ("+", "-", ">") or "]" in text[start:last_value]
        ):
            is_glued = True
        if token in CLOSERS:
            depth += 1
            if depth > MAX_DEPTH:
                return len(text)
        elif token in CLOSERS.values() and depth:
            depth -= 1
            last_value = found.end() if previous not in CLOSERS else last_value
        elif _is_value(found) or (last_value > start and _qualifies(token, previous, is_glued)):
            last_value = found.end()
        elif not _leads_to_value(token, rest, depth):
            break
        end = end if depth else last_value
        previous = token
    return end if end > start else last_value


def _is_value(found: re.Match[str]) -> bool:
    """Return whether a token is dice or a number, even one with decimals."""
    return bool(found[1]) or found[0].lstrip(".,")[:1].isdigit()


def _qualifies(token: str, previous: str, is_glued: bool) -> bool:
    """Return whether a token is a label, a repeat or an operator of the value before it."""
    if token[0] == "[" and len(token) > 1:
        return is_glued
    if previous == "}" and is_glued:
        return token[0].isalpha() or token == "!"
    is_times = token[0] == "x" and token[1:].isdigit()
    return is_times or (token not in ("!", "k", "b") and LOOSE_OPERATOR.match(token) is not None)


def _leads_to_value(token: str, rest: str, depth: int) -> bool:
    """Return whether a token is a sign, a group's comma or a function."""
    is_function = token in _FUNCTIONS or OTHER_FUNCTION.fullmatch(token) is not None
    is_call = is_function and rest.lstrip().startswith("(")
    return token in _OPERATORS or is_call or (token == "," and depth > 0)


def check_reach(notation: str) -> None:
    """Refuse an operator that other bots would apply more widely than we do.

    `4d6--2` takes 2 from each die in some, and `1d6+1d8 kh1` chooses between both pools.
    """
    if found := _PER_DIE.search(notation):
        dice, sign, number = found[1], found[3][0], int(found[4])
        each = f"{dice} {sign} {int(found[2]) * number}"
        meant = [each if found[0] == notation else f"({each})", f"{dice} {sign} {number}"]
        fixes = [notation.replace(found[0], text, 1) for text in meant]
        raise Refusal("dice-doubled-sign", text=found[3], fixes=fixes)
    if (found := _POOLED.search(notation)) and int(found[4] or 1) >= int(found[2] or 1):
        pools = found[1].replace(" ", "").split("+")
        are_single = all(pool.startswith(("d", "1d")) for pool in pools)
        group = notation.replace(found[0], f"{{{', '.join(pools)}}}{found[3]}", 1)
        raise Refusal("dice-loose-operator", text=found[3], fixes=[group] if are_single else [])
