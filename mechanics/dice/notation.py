"""Parse dice notation, such as `6x (2d6 + 3) * 2`. It comes in lower case, but for its labels."""

import re
from functools import lru_cache, partial, reduce

from mechanics.dice.limits import MAX_DEPTH, MAX_LENGTH, check_size, checked_bounds
from mechanics.dice.terms import read_term
from mechanics.dice.tokens import (
    CLOSERS,
    END,
    PRODUCT_SIGNS,
    TOKEN,
    is_number,
    refusal_after_value,
    refusal_for_value,
)
from mechanics.dice.tree import (
    EXACT,
    FUNCTIONS,
    NEGATIVE,
    Call,
    Expression,
    Group,
    Notation,
    Operation,
)
from mechanics.refusal import Refusal

_REPEATS = re.compile(r"\s*([0-9]+)\s*[x×]")
_ADVANTAGE = re.compile(r"\s*([+-])d(20|%)(?![\w!]| [kd][hl]?[0-9])")
_SELECTOR = re.compile(r"(k[hl]?|[dp][hl]|d(?=[0-9]))([0-9]*)")
_SUM_SIGNS = {"+": "+", "-": "-"}
_EXTREMES = ("min", "max")


@lru_cache(maxsize=1024)
def parse(text: str) -> Notation:
    """Return the expression that a text means, or refuse one that cannot be rolled.

    `3x 2d6 + 1` gives three repeats of `Operation("+", Pool(2, Die(6)), 1)`.
    """
    # Spaces are not counted: whoever cut this text out of a line may have added some.
    if len(text) - text.count(" ") > MAX_LENGTH:
        raise Refusal("dice-too-long", limit=MAX_LENGTH)
    if alias := _ADVANTAGE.match(text):
        raise _advantage_refusal(alias)
    repeated = _REPEATS.match(text)
    repeats, start = (int(repeated[1]), repeated.end()) if repeated else (1, 0)
    parser = _Parser(text, start)
    expression = parser.sum_until(END)
    check_size(repeats, parser.dice_count)
    checked_bounds(expression)
    return Notation(repeats, expression, tuple(parser.written))


class _Parser:
    """A recursive-descent parser. Each token is a pair: (dice term, "") or ("", anything else)."""

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._start = start
        self._tokens: list[tuple[str, str]] = [*TOKEN.findall(text, start), ("", END)]
        self._at = 0
        # The closing brackets that are due, the innermost first.
        self._unclosed = ""
        self._is_exact = False
        self.written: list[str] = []
        self.dice_count = 0

    def sum_until(self, *closers: str) -> Expression:
        """Parse `a + b - c`, which must be followed by one of `closers`."""
        total = self._product()
        while sign := _SUM_SIGNS.get(self._tokens[self._at][1]):
            self._take(sign)
            total = Operation(sign, total, self._product())
        term, token = self._tokens[self._at]
        if term or token not in closers:
            raise refusal_after_value(*self._around_token(), self._unclosed)
        return total

    def _product(self) -> Expression:
        """Parse `a * b / c`."""
        product = self._signed()
        while sign := PRODUCT_SIGNS.get(token := self._tokens[self._at][1]):
            if self._is_exact and sign == "/" and token != "//":
                sign = EXACT
            self._take(sign)
            product = Operation(sign, product, self._signed())
        return product

    def _signed(self) -> Expression:
        """Parse a value with any signs before it and labels after it: `-1d6 [fuego]`."""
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
        """Parse a dice term, a number, a group or a function call."""
        term, token = self._tokens[self._at]
        if term:
            return self._pool(term)
        if is_number(token):
            self._take(token)
            return int(token)
        if token in CLOSERS:
            return self._group(token)
        if (token in FUNCTIONS or token in _EXTREMES) and self._tokens[self._at + 1][1] == "(":
            self._take(token)
            return self._call(token)
        raise refusal_for_value(*self._around_token()[:2])

    def _call(self, name: str) -> Expression:
        """Parse a function's arguments. Inside `floor(7/2 * 2)`, division is exact."""
        if name in _EXTREMES:
            parts, places = self._bracketed("(", ",")
            return Group(parts, 1, name == "max", places)
        was_exact, self._is_exact = self._is_exact, True
        (argument,), _ = self._bracketed("(")
        self._is_exact = was_exact
        call = Call(name, argument)
        # `abs` alone may leave a fraction.
        return Call("floor", call) if name == "abs" and not was_exact else call

    def _group(self, opener: str) -> Expression:
        """Parse `(a + b)`, or a group that keeps some of its parts: `{1d6, 1d8}kh1`."""
        parts, places = self._bracketed(opener, ",")
        token = "".join(self._tokens[self._at])
        is_group = opener == "{" or len(parts) > 1
        has_operator = token == "!" or (token[:1].isalpha() and token[0] != "x")
        if not (is_group and has_operator):
            return reduce(partial(Operation, "+"), parts)
        # Around one part, other bots choose among its dice.
        if not (selector := _SELECTOR.fullmatch(token)) or len(parts) == 1:
            raise Refusal("dice-group", text=token)
        name, number = selector[1], int(selector[2] or 1)
        keep = min(number, len(parts)) if name[0] == "k" else len(parts) - number
        if keep < 1:
            raise Refusal("dice-nothing-kept", text=token)
        self._take({"k": "kh", "d": "dl"}.get(name, name) + str(number))
        return Group(parts, keep, name not in ("kl", "dh", "ph"), places)

    def _bracketed(
        self, opener: str, *separators: str
    ) -> tuple[tuple[Expression, ...], tuple[range, ...]]:
        """Return the parts inside brackets, and where each is among the written tokens."""
        closer = CLOSERS[opener]
        self._unclosed = closer + self._unclosed
        if len(self._unclosed) > MAX_DEPTH:
            raise Refusal("dice-too-deep", limit=MAX_DEPTH)
        parts, places = [], []
        while (token := self._tokens[self._at][1]) != closer:
            self._take(token)
            start = len(self.written)
            parts.append(self.sum_until(closer, *separators))
            places.append(range(start, len(self.written)))
        self._take(closer)
        self._unclosed = self._unclosed[1:]
        return tuple(parts), tuple(places)

    def _pool(self, term: str) -> Expression:
        """Parse one dice term, and make any suggested fix a fix of the whole text."""
        try:
            pool, name = read_term(term)
        except Refusal as refusal:
            before, _, after = self._around_token()
            refusal.fixes = tuple(before + fix + after for fix in refusal.fixes)
            raise
        self._take(name)
        self.dice_count += 2 * pool.count if pool.die.paired else pool.count
        return pool

    def _take(self, written: str) -> None:
        """Move past the current token, and note how a card writes it."""
        self.written.append(written)
        self._at += 1

    def _around_token(self) -> tuple[str, str, str]:
        """Return the text before the current token, the token, and the text after it."""
        spans = [found.span() for found in TOKEN.finditer(self._text, self._start)]
        start, end = [*spans, (len(self._text), len(self._text))][self._at]
        return self._text[:start], self._text[start:end], self._text[end:]


def _advantage_refusal(alias: re.Match[str]) -> Refusal:
    """Return the question about a leading `+d20`.

    Dice Maiden reads it as advantage, and the other bots as one die.
    """
    sign, sides, rest = alias[1], alias[2], alias.string[alias.end() :]
    # Percentile dice are rolled under a score, so there the lower one is the better.
    keep = "kh1" if (sign == "+") == (sides == "20") else "kl1"
    fixes = [f"2d{sides}{keep}{rest}", f"{sign}1d{sides}{rest}"]
    return Refusal("dice-advantage", fixes=fixes, text=alias[0].strip())
