"""Reading dice notation, such as `6x (2d6 + 3) * 2`, in lower case but for its labels."""

import re
from functools import lru_cache

from mechanics.dice.limits import MAX_DEPTH, MAX_LENGTH, check_size, checked_bounds
from mechanics.dice.terms import read_term
from mechanics.dice.tree import NEGATIVE, Expression, Notation, Operation
from mechanics.refusal import Refusal

# Whatever is glued to a die is part of its term, so a slip is refused instead of being dropped.
DICE_TERM = (
    r"(?:(?:(?<!\w)|(?<=[0-9]x))"  # at the start of a word, or right after a repeat
    r"(?!2d[oa]s?\b)"  # «2do» and «2da» are ordinals
    r"(?:(?:[0-9]+[.,])?[0-9]+d|d(?=[0-9%]|f(?![^\W\d])))"
    r"(?:[\w%!]|(?:[.,>]|[<=]=?)(?=[0-9]))*)"
)

_TOKEN = re.compile(
    rf"({DICE_TERM})|(\[[^\[\]]*\]|[0-9]*[.,][0-9]+|[0-9]+|//|\*\*|[^\W\d][\w<>]*|\S)"
)
_REPEATS = re.compile(r"\s*([0-9]+)\s*[x×]")
_ADVANTAGE = re.compile(r"\s*([+-])d(20|%)(?![\w!])")
_DECIMAL = re.compile(r"[0-9]*[.,][0-9]+")
_LOOSE_OPERATOR = re.compile(r"!|k[hlm]?|(k[hlm]?|[dp][hl]?|r[or]|m[ia]|i?[er]|[tfb])[<>]?[0-9]+")
_SUM_SIGNS = {"+": "+", "-": "-"}
_PRODUCT_SIGNS = {"*": "*", "×": "*", "/": "/", "//": "/", "÷": "/"}
_END = ""


@lru_cache(maxsize=1024)
def parse(text: str) -> Notation:
    """What the text means, or a `Refusal` for anything that can be known before rolling."""
    # Spaces are not counted: whoever cut this text out of a line may have added some.
    if len(text) - text.count(" ") > MAX_LENGTH:
        raise Refusal("dice-too-long", limit=MAX_LENGTH)
    if alias := _ADVANTAGE.match(text):
        raise _advantage_refusal(alias)
    repeated = _REPEATS.match(text)
    repeats, start = (int(repeated[1]), repeated.end()) if repeated else (1, 0)
    reader = _Reader(text, start)
    expression = reader.sum_until(_END)
    check_size(repeats, reader.dice_count)
    checked_bounds(expression)
    return Notation(repeats, expression, tuple(reader.written))


class _Reader:
    """Recursive descent over the tokens, each a pair: (dice term, "") or ("", anything else)."""

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._start = start
        self._tokens: list[tuple[str, str]] = [*_TOKEN.findall(text, start), ("", _END)]
        self._at = 0
        self._depth = 0
        self.written: list[str] = []
        self.dice_count = 0

    def sum_until(self, closer: str) -> Expression:
        total = self._product()
        while sign := _SUM_SIGNS.get(self._tokens[self._at][1]):
            self._take(sign)
            total = Operation(sign, total, self._product())
        if self._tokens[self._at] != ("", closer):
            raise self._refusal_after_value()
        return total

    def _product(self) -> Expression:
        product = self._signed()
        while sign := _PRODUCT_SIGNS.get(self._tokens[self._at][1]):
            self._take(sign)
            product = Operation(sign, product, self._signed())
        return product

    def _signed(self) -> Expression:
        negative = False
        while (sign := self._tokens[self._at][1]) in _SUM_SIGNS:
            negative ^= sign == "-"
            self._at += 1
        if negative:
            self.written.append(NEGATIVE)
        value = self._value()
        while len(label := self._tokens[self._at][1]) > 1 and label[0] == "[":
            self._take(f"[{' '.join(label[1:-1].split())}]")
        return Operation("-", 0, value) if negative else value

    def _value(self) -> Expression:
        term, token = self._tokens[self._at]
        if term:
            return self._pool(term)
        if _is_number(token):
            self._take(token)
            return int(token)
        if token != "(":
            raise self._refusal_for_value()
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Refusal("dice-too-deep", limit=MAX_DEPTH)
        self._take("(")
        inner = self.sum_until(")")
        self._take(")")
        self._depth -= 1
        return inner

    def _pool(self, term: str) -> Expression:
        try:
            pool, name = read_term(term)
        except Refusal as refusal:
            before, _, after = self._around_token()
            refusal.fixes = tuple(before + fix + after for fix in refusal.fixes)
            raise
        self._take(name)
        self.dice_count += pool.count
        return pool

    def _take(self, written: str) -> None:
        self.written.append(written)
        self._at += 1

    def _around_token(self) -> tuple[str, str, str]:
        """The text before the current token, the token, and the text after it."""
        spans = [found.span() for found in _TOKEN.finditer(self._text, self._start)]
        start, end = [*spans, (len(self._text), len(self._text))][self._at]
        return self._text[:start], self._text[start:end], self._text[end:]

    def _refusal_for_value(self) -> Refusal:
        before, token, _ = self._around_token()
        if token == _END:
            trimmed = before.rstrip().rstrip("+-*/×÷ ")
            is_fix = trimmed[self._start :].strip() and not self._depth
            return Refusal("dice-missing-value", fixes=[trimmed] if is_fix else [])
        if token == ")" or token in _PRODUCT_SIGNS:
            return Refusal("dice-missing-value")
        return _stray_refusal(token)

    def _refusal_after_value(self) -> Refusal:
        before, token, after = self._around_token()
        term, follows_dice = self._tokens[self._at][0], self._tokens[self._at - 1][0]
        if token == _END:
            return Refusal("dice-brackets", fixes=[before.rstrip() + ")" * self._depth])
        if token == ")":
            return Refusal("dice-brackets", fixes=[before + after])
        if (token[0] == "d" and before[-1] == ")") or (token == "(" and before[-1] == "d"):
            return Refusal("dice-computed")
        before = before.rstrip()
        added = f"{before} + {token}{after}"
        if _LOOSE_OPERATOR.fullmatch(token):
            fixes = [before + token + after] if follows_dice else []
            return Refusal("dice-loose-operator", fixes=fixes + [added] * bool(term), text=token)
        if token == "(":
            fixes = [f"{before} * ({after}", added]
        elif term and _is_number(before.strip()):
            fixes = [f"{before}x {token}{after}", added]  # Dice Maiden repeats with `6 4d6`.
        elif term or _is_number(token):
            fixes = [added]
        else:
            return _stray_refusal(token)
        return Refusal("dice-missing-sign", fixes=fixes, text=token)


def _is_number(token: str) -> bool:
    return token.isascii() and token.isdigit()


def _stray_refusal(token: str) -> Refusal:
    if _DECIMAL.fullmatch(token):
        return Refusal("dice-decimal", text=token)
    if token in ("{", "}", ","):
        return Refusal("dice-group")
    if token in ("<", ">", "="):
        return Refusal("dice-comparison", text=token)
    if token in ("%", "**", "^", "floor", "ceil", "round", "abs"):
        return Refusal("dice-arithmetic", text=token)
    if token[0] in "[]":
        return Refusal("dice-label")
    return Refusal("dice-unexpected", text=token)


def _advantage_refusal(alias: re.Match[str]) -> Refusal:
    """Dice Maiden reads a leading `+d20` as advantage, and the other bots as one die."""
    sign, sides, rest = alias[1], alias[2], alias.string[alias.end() :]
    # Percentile dice are rolled under a score, so there the lower one is the better.
    keep = "kh1" if (sign == "+") == (sides == "20") else "kl1"
    fixes = [f"2d{sides}{keep}{rest}", f"{sign}1d{sides}{rest}"]
    return Refusal("dice-advantage", fixes=fixes, text=alias[0].strip())
