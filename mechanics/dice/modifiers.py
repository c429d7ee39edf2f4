"""Parse the operators that follow a die, and explain those that belong to other dice bots."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mechanics.refusal import Refusal

# Other bots' operators are listed too, so that each can be refused by name.
_NAME = (
    r"adv|dis|ds|[dp][hl]?|k[hlm]?|i?rg|r[ora]?|min|max|m[ia]|i[er]?|c[sf]?|s[ad]?|ns|tl?|uo?|[efb]"
)
_MODIFIER = re.compile(rf" ?(!!?p?|{_NAME}|(?=[<>=]))(<>|[<>=]=|[<>=]|)([0-9]*)")
# An operator that can be told from a word wherever it stands. `d4` and up are dice.
OPERATOR = (
    rf"(?:(?!d[0-9])(?:{_NAME})(?:[<>]=?|=)?[0-9]|![<>]=?[0-9]"
    r"|(?:k[hl]|d[hl]|d[1-3]|ie|ns|b)(?!\w))"
)
# These are also Spanish, as in `1d20 e intento huir`, so no word may follow.
SPACED_OPERATOR = rf"(?:{OPERATOR}|(?:[ceikr]|ro)(?= ?(?:$|[-+*/,;)}}]|>=)| {OPERATOR}))"
# Dice Maiden's operators that need no sign to mean «or more» and «or less».
_IMPLIED = {"ie": ">=", "ir": "<=", "rg": ">=", "irg": ">="}


class Modifier(NamedTuple):
    """One operator of a dice term, such as `ro<3`, with the rest of the term around it."""

    name: str
    comparison: str
    digits: str
    before: str
    after: str

    @property
    def text(self) -> str:
        return self.name + self.comparison + self.digits

    @property
    def number(self) -> int:
        return int(self.digits or 1)

    @property
    def relation(self) -> str:
        """Return its comparison, whether it is written or implied."""
        return self.comparison or (_IMPLIED.get(self.name, "") if self.digits else "")

    def swapped_for(self, *replacements: str) -> list[str]:
        """Return the whole term once for each replacement of this operator."""
        return [self.before + replacement + self.after for replacement in replacements]


def read_modifiers(term: str, start: int) -> Iterator[Modifier]:
    """Yield the operators of a term: `ro1` and then `kh3` for `4d6ro1kh3`."""
    while start < len(term):
        found = _MODIFIER.match(term, start)
        after = term[found.end() :] if found else ""
        # Letters that run on are a word, as in `2d6daño`, not two operators.
        if not found or (found[0][-1].isalpha() and after[:1].isalpha()):
            raise Refusal("dice-unknown-operator", text=term[start:].strip())
        yield Modifier(found[1], found[2], found[3], term[:start], after)
        start = found.end()


def refusal_of(modifier: Modifier, sides: int) -> Refusal:
    """Return the refusal of another bot's operator, with our ways to write what it may mean."""
    text, fixes = modifier.text, modifier.swapped_for
    match modifier.name:
        case "r":
            return Refusal("dice-which-reroll", fixes=fixes(*_reroll_meanings(modifier)), text=text)
        case "!" | "e":
            meanings = _explosion_meanings(modifier, sides)
            return Refusal("dice-which-explosion", fixes=fixes(*meanings), text=text)
        case "!!" | "!p" | "!!p" | "ra" | "i":
            # Compounding changes no total, unless another operator looks at each die.
            is_same = text == "!!" and not modifier.after
            return Refusal("dice-other-explosion", fixes=fixes("!") if is_same else [], text=text)
        case "":
            return Refusal("dice-glued-comparison", fixes=_comparison_meanings(modifier), text=text)
        case "k" | "p" | "d":
            is_count = modifier.name == "p" and modifier.digits and not modifier.comparison
            meanings = [f"dl{modifier.number}"] if is_count else []
            return Refusal("dice-select-by-face", fixes=fixes(*meanings), text=text)
        case "cs" | "cf" | "s" | "sa" | "sd" | "ns" | "c" if text != "c":
            return Refusal("dice-display-only", fixes=fixes(""), text=text)
        case "f" | "b" | "c" | "tl" | "ds":
            return Refusal("dice-other-count", text=text)
    return Refusal("dice-unknown-operator", text=text)


def _reroll_meanings(modifier: Modifier) -> list[str]:
    number, sign = modifier.number, modifier.comparison
    if not sign:
        # Dice Maiden rerolls that face or less, once; Roll20 that very face, until clear.
        return ["ro1" if number == 1 else f"ro<={number}", f"rr{number}"]
    signs = _sign_meanings(sign)
    return [f"rr{each}{number}" for each in signs] + [f"ro{signs[0]}{number}"]


def _explosion_meanings(modifier: Modifier, sides: int) -> list[str]:
    number, sign = modifier.number, modifier.comparison
    if not sign and (not modifier.digits or number == sides):
        return ["!"]
    return [f"e{each}{number}" for each in (_sign_meanings(sign) if sign else (">=", "="))]


def _sign_meanings(sign: str) -> tuple[str, ...]:
    """Return the comparisons that a sign may mean. Only Roll20's `<` and `>` include the number."""
    return (f"{sign}=", sign) if sign in "<>" else (sign,)


def _comparison_meanings(modifier: Modifier) -> list[str]:
    if modifier.comparison == "<=" and modifier.digits and not modifier.after:
        return modifier.swapped_for(f" <= {modifier.number}")
    if modifier.comparison != ">" or not modifier.digits:
        return []
    # Roll20 counts the dice that reach the number; Avrae asks whether the total exceeds it.
    counting = modifier.swapped_for(f"t{modifier.number}")
    comparing = [] if modifier.after else modifier.swapped_for(f" >= {modifier.number + 1}")
    return counting + comparing
