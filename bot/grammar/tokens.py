"""Cut a typed line into tokens, and edit it by them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from bot.text.line import PREVIEW_MARK, blank_spoilers, fold, tidy
from bot.text.words import word_set
from mechanics.dice.limits import MAX_LENGTH
from mechanics.dice.tokens import DICE_TERM
from mechanics.refusal import Refusal

# The kinds of token, which are the names of the pattern's groups.
LINK, DICE, NUMBER, FRACTION, WORD, MARK = "link", "dice", "number", "fraction", "word", "mark"

# It only says how the emoji before it is drawn, so it is no token.
_VARIATION_SELECTOR = "\ufe0f"
_TOKEN = re.compile(
    r"(?P<link>https?://\S+|<(?:@[!&]?|#|a?:\w+:|t:)[0-9]+(?::\w)?>)"
    rf"|(?=[0-9d])(?P<dice>{DICE_TERM})"
    r"|(?P<word>[^\W\d_]+)"
    r"|(?P<number>(?:[1-9][0-9]{0,2}(?:[.,][0-9]{3})+|[0-9]+)(?![.,]?[0-9]))"
    r"|(?P<fraction>[0-9]+(?:[.,][0-9]+)+)"
    rf"|(?P<mark>[^\s{_VARIATION_SELECTOR}])"
)


@dataclass(slots=True)
class Token:
    """`GD9` is two tokens, the word `gd` and the number `9`. Spaces do not count."""

    # In lower case, with no accents.
    text: str
    kind: str
    # Where it stands in the line, in characters.
    start: int
    end: int


# A stretch of a line: the index of its first token, and of the one after its last.
Span = tuple[int, int]


@dataclass(slots=True)
class Line:
    """A typed line. Its tokens stop at the `#`, and `comment` is what follows that."""

    typed: str
    folded: str
    tokens: list[Token]
    comment: str = ""

    @classmethod
    def of(cls, text: str, limit: int = MAX_LENGTH) -> "Line":
        """Return the line that a text makes, or refuse one that is longer than `limit`."""
        typed = tidy(text, limit)
        if PREVIEW_MARK in typed:
            raise Refusal("line-has-preview", fixes=[typed.partition(PREVIEW_MARK)[0].strip()])
        folded = fold(typed)
        tokens: list[Token] = []
        for found in _TOKEN.finditer(folded):
            start, end = found.span()
            # A `#` inside a spoiler begins no comment, since that would leave the spoiler open.
            if found[0] == "#" and blank_spoilers(typed)[start] == "#":
                return cls(typed, folded, tokens, typed[end:].strip())
            tokens.append(Token(found[0], found.lastgroup or MARK, start, end))
        return cls(typed, folded, tokens)

    def text(self, start: int, end: int) -> str:
        """Return a span as it was typed."""
        if start >= end:
            return ""
        stop = self.tokens[end - 1].end
        if self.typed.startswith(_VARIATION_SELECTOR, stop):
            stop += 1
        return self.typed[self.tokens[start].start : stop]

    def is_glued(self, at: int) -> bool:
        """Return whether a token touches the one before it, with no space between them."""
        return 0 < at < len(self.tokens) and self.tokens[at - 1].end == self.tokens[at].start

    def follows_sign(self, at: int) -> bool:
        """Return whether a token touches a plus or a minus before it, as in `+veneno`."""
        return self.is_glued(at) and self.tokens[at - 1].text in ("+", "-")

    def is_pause(self, at: int) -> bool:
        """Return whether a token is punctuation that means nothing to the rules."""
        return self.tokens[at].text in word_set("common.pauses")

    def is_binding(self, at: int) -> bool:
        """Return whether a token is a word that no phrase ends in, such as «de» or «la»."""
        return self.tokens[at].text in word_set("common.binding")

    def is_number(self, start: int, end: int) -> bool:
        """Return whether a span is just a number in digits."""
        return end == start + 1 and self.tokens[start].kind == NUMBER

    def is_everyday(self, start: int, end: int) -> bool:
        """Say whether a span is one token with a second sense, as «con» and a bare number have."""
        is_listed = end == start + 1 and self.tokens[start].text in word_set("common.everyday")
        return is_listed or self.is_number(start, end)

    def replacing(self, start: int, end: int, text: str = "") -> str:
        """Return the line with another text in place of a span, which may be empty."""
        return self.edited([((start, end), text)])

    def commenting(self, start: int, end: int, instead: str = "") -> str:
        """Return the line with a span moved behind the `#`, and with `instead` in its place."""
        return self.edited([((start, end), instead)], self.text(start, end))

    def edited(self, changes: Iterable[tuple[Span, str]], comment: str = "") -> str:
        """Return the line with each span replaced, and with `comment` before its own."""
        pieces = []
        at = 0
        for (start, end), text in sorted(changes):
            pieces += [self.text(at, start), text]
            at = end
        pieces.append(self.text(at, len(self.tokens)))
        if comment or self.comment:
            pieces += ["#", comment, self.comment]
        return " ".join(filter(None, pieces))


def texts_of(text: str) -> tuple[str, ...]:
    """Return the tokens of a name or a spelling, to compare with those of a line."""
    return tuple([found[0] for found in _TOKEN.finditer(fold(text))])


def has_dice(text: str) -> bool:
    """Return whether any text, however long, has dice among its tokens."""
    return any(found.lastgroup == DICE for found in _TOKEN.finditer(fold(text)))
