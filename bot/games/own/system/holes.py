"""The holes of a rule's line: a name, a formula and the name of an outcome."""

from dataclasses import dataclass

from bot.grammar.grammar import JOINT, Found, Hole, Source
from bot.grammar.holes import Number
from bot.grammar.new_names import NewName
from bot.grammar.tokens import DICE, MARK, NUMBER, WORD, Line
from bot.grammar.vocabulary import Names, Vocabulary
from bot.text.words import word_set
from mechanics.dice.tokens import CLOSERS, PRODUCT_SIGNS
from mechanics.dice.tree import FUNCTIONS
from mechanics.own.formulas import SCORES

_SIGNS = ("+", "-")
_FUNCTIONS = {*FUNCTIONS, "min", "max"}


@dataclass(frozen=True)
class RuleName(NewName):
    """The words before the first declared form, or a name in quotes. It holds no number."""

    # Whether it is one of several, and so ends at an «y» too.
    is_listed: bool = False

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        if line.tokens[at].kind == MARK:
            return super().read(source, at)
        end = at
        while end < len(line.tokens) and self._holds(source, end):
            end += 1
        source.spend(end - at)
        return [(line.text(at, end), end)] if end > at else ()

    def _holds(self, source: Source, at: int) -> bool:
        tokens = source.line.tokens
        is_called = at + 1 < len(tokens) and tokens[at + 1].text == "("
        if tokens[at].kind != WORD or (is_called and tokens[at].text in _FUNCTIONS):
            return False
        if tokens[at].text in word_set("own-rule.formula-ends"):
            return False
        return not any(self.is_listed or term.slot != JOINT for term in source.forms_at(at))


@dataclass(frozen=True)
class GivenName(RuleName):
    """A name that another rule gives, perhaps later. A form offers the vocabulary `key`."""

    key: str = ""

    def choices(self, names: Names) -> Vocabulary | None:
        return names.get(self.key)


@dataclass(frozen=True)
class Formula(Hole):
    """Values with signs between them, as typed. In `9 + CON, empieza en 0` it is `9 + CON`.

    This only finds where it ends. The rules judge it, once they know every name.
    """

    is_free = True
    # The locale's list of the words that end it.
    ends: str = "own-rule.formula-ends"
    # Whether it may be the `-1` of `Malo -1`. Elsewhere, such a word may be the formula's first.
    may_sign_after_word: bool = False

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        is_after_word = at > 0 and _ends_value(line, at - 1)
        if line.tokens[at].text in _SIGNS and is_after_word and not self.may_sign_after_word:
            return ()
        end = self._find_end(source, at)
        source.spend(end - at)
        return [(line.text(at, end), end)] if end > at else ()

    def _find_end(self, source: Source, start: int) -> int:
        line = source.line
        depth = 0
        for at in range(start, len(line.tokens)):
            text = line.tokens[at].text
            if text == ":" or (depth <= 0 and self._stops_at(line, start, at)):
                return at
            if text in CLOSERS:
                depth += 1
            elif text in CLOSERS.values():
                depth -= 1
        return len(line.tokens)

    def _stops_at(self, line: Line, start: int, at: int) -> bool:
        token = line.tokens[at]
        if token.text in word_set("own-rule.joints") or token.text in word_set(self.ends):
            return True
        if at == start:
            return token.text == "="
        before = line.tokens[at - 1]
        if token.text == "=":
            return before.text not in ("<", ">")
        if line.is_glued(at) or before.kind == token.kind == WORD:
            return False
        return _ends_value(line, at - 1) and _starts_value(line, at)


@dataclass(frozen=True)
class Bound(Formula):
    """One end of an outcome's range. The signs of `7-9`, `10+` and `6-` are no part of it."""

    ends: str = "own-rule.bound-ends"
    may_sign_after_word: bool = True

    def _find_end(self, source: Source, start: int) -> int:
        tokens = source.line.tokens
        number = Number(may_be_signed=True)
        for _, end in number.read(source, start):
            if end + 1 < len(tokens) and tokens[end].text == "-" and number.read(source, end + 1):
                return end

        end = super()._find_end(source, start)
        while end > start and tokens[end - 1].text in _SIGNS:
            end -= 1
        return end


def _is_operand(line: Line, at: int) -> bool:
    token = line.tokens[at]
    is_value = token.kind in (WORD, NUMBER, DICE) or token.text == SCORES
    return is_value and token.text not in PRODUCT_SIGNS


def _starts_value(line: Line, at: int) -> bool:
    return _is_operand(line, at) or line.tokens[at].text in CLOSERS


def _ends_value(line: Line, at: int) -> bool:
    return _is_operand(line, at) or line.tokens[at].text in CLOSERS.values()


class OutcomeLabel(Hole):
    """The rest of the line, but for a closing verdict or full stop: `Pifia`, in `Pifia, fallo.`"""

    is_free = True

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        last = len(line.tokens)
        if line.tokens[-1].text in word_set("own-rule.joints") and not line.typed.endswith(".."):
            last -= 1
        end = at
        while end < last and not self._stops_at(source, end, last):
            end += 1
        source.spend(end - at)
        return [(line.text(at, end), end)] if end > at else ()

    def _stops_at(self, source: Source, at: int, last: int) -> bool:
        token = source.line.tokens[at]
        # A second colon is most likely a second rule, pasted on the same line.
        if token.text == ":":
            return True
        if token.text not in (",", "("):
            return False
        return any(term.slot == "verdict" and term.end == last for term in source.forms_at(at))
