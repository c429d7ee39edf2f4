"""Cut dice notation into tokens, and explain one that is out of place."""

import re

from mechanics.dice.modifiers import OPERATOR, SPACED_OPERATOR
from mechanics.dice.tree import FUNCTIONS
from mechanics.refusal import Refusal

# Whatever is glued to a die is part of its term, so a slip is refused instead of being dropped.
_GLUED = (
    r"(?:[^\Wx]|[%!]|(?<=ma)x|x(?! ?[0-9(]|d[0-9%])"  # but for an x that multiplies
    r"|(?:[.>]|<[=>]?|==?|(?<=[!eor])>=)(?=[0-9])|,(?=[0-9]+(?![0-9d])))*"
)
DICE_TERM = (
    r"(?:(?:(?<!\w)|(?<=[0-9]x))"  # at the start of a word, or right after a repeat
    r"(?!2d[oa]s?\b|[0-9]+d[ií]as?\b)"  # «2do» and «2da» are ordinals, and «3días» is a time
    r"(?:(?:[0-9]+[.,])?[0-9]+d|d(?=[0-9%]|f(?![^\W\d])))"
    rf"{_GLUED}(?:(?<!d) (?={SPACED_OPERATOR}){_GLUED})*)"
)
# In `1d20+5 x3` it may as well repeat.
TIMES = r"(?:(?<! )x(?=[0-9]|d[0-9%])|x(?=\(| [0-9(]| d[0-9%]))"
# Functions of other bots, and the names that ours would have in Spanish.
OTHER_FUNCTIONS = r"sqrt|pow|exp|log|sign|sin|cos|tan|trunc|raiz|techo|suelo|piso|redonde[a-z]+"

TOKEN = re.compile(
    rf"({DICE_TERM})"
    rf"|(\[[^\[\]]*\]|[0-9]*[.,][0-9]+(?![0-9d])|[0-9]+|//|\*\*|!=|{TIMES}|[^\W\d][\w<>]*|\S)"
)
END = ""
PRODUCT_SIGNS = {"*": "*", "×": "*", "x": "*", "/": "/", "//": "/", "÷": "/"}
CLOSERS = {"(": ")", "{": "}"}

_DICE = re.compile(DICE_TERM)
OTHER_FUNCTION = re.compile(OTHER_FUNCTIONS)
LOOSE_OPERATOR = re.compile(rf"!|k$|{OPERATOR}")


def is_number(token: str) -> bool:
    return token.isascii() and token.isdigit()


def refusal_for_value(before: str, token: str) -> Refusal:
    """Return the refusal for a token that stands where a value was expected, as in `2d6 + *`."""
    if token == END:
        return Refusal("dice-missing-value", fixes=[before.rstrip().rstrip("+-*/×÷ ")])
    if token in (*CLOSERS.values(), ",", *PRODUCT_SIGNS):
        return Refusal("dice-missing-value")
    return _stray_refusal(token)


def refusal_after_value(before: str, token: str, after: str, unclosed: str) -> Refusal:
    """Return the refusal for a token that stands where a sign or an end was expected.

    `before` and `after` are the text around it, and `unclosed` is the brackets still open.
    """
    if token == END:
        return Refusal("dice-brackets", fixes=[before.rstrip() + unclosed])
    if token in CLOSERS.values():
        return Refusal("dice-brackets", fixes=[before + unclosed[:1] + after])
    is_dice = _DICE.match(token)
    if (is_dice and token[0] == "d" and before[-1] == ")") or before[-1] + token == "d(":
        return Refusal("dice-computed")
    before = before.rstrip()
    if token[0] == "x" and is_number(times := token[1:]):
        is_one_term = _DICE.fullmatch(before)
        product = f"{before} * {times}" if is_one_term else f"({before}) * {times}"
        fixes = [product + after] + ([] if after else [f"{times}x {before}"])
        return Refusal("dice-times-or-repeats", fixes=fixes, text=token)
    if LOOSE_OPERATOR.match(token):
        pools = [*_DICE.finditer(before)]
        # With several pools, nothing says which of them it was meant for.
        ends = [pool.end() for pool in pools if len(pools) == 1 or pool.end() == len(before)]
        fixes = [before[:end] + token + before[end:] + after for end in ends]
        return Refusal("dice-loose-operator", fixes=fixes, text=token)
    if is_dice or is_number(token) or token in CLOSERS or token in FUNCTIONS:
        return Refusal("dice-missing-sign", fixes=_ways_to_join(before, token, after), text=token)
    return _stray_refusal(token)


def _ways_to_join(before: str, token: str, after: str) -> list[str]:
    """Return what two values with no sign between them may mean: `2d6 3` may be `2d6 + 3`."""
    last_dice, last_other = TOKEN.findall(before)[-1]
    glued, added = before + token + after, f"{before} + {token}{after}"
    if token == "(":
        return [f"{before} * ({after}", added]
    if token[0] == "d" and is_number(last_other):
        return [glued]
    if token[0] == "d" and last_dice:
        return [added, f"{before}dl{token[1:]}{after}"]  # Dice Maiden drops with `8d6 d4`.
    if is_number(before.strip()) and not is_number(token):
        return [f"{before}x {token}{after}", added]  # And repeats with `6 4d6`.
    return [glued, added] if last_dice[-1:].isalpha() and is_number(token) else [added]


def _stray_refusal(token: str) -> Refusal:
    """Return the refusal for a token that our notation does not have."""
    if re.fullmatch(r"[0-9]*[.,][0-9]+", token):
        return Refusal("dice-decimal", text=token)
    if token in ("<", ">", "=", "!="):
        return Refusal("dice-comparison", text=token)
    if token in ("%", "**", "^", *FUNCTIONS) or OTHER_FUNCTION.fullmatch(token):
        return Refusal("dice-arithmetic", text=token)
    if token[0] in "[]":
        return Refusal("dice-label")
    return Refusal("dice-unexpected", text=token)
