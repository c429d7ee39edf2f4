"""Tell whether a line that an earlier version stored plainly means what it did then."""

from functools import cache

from bot.core.registry import System
from bot.grammar.spelling import declared_words
from bot.grammar.terms import Reading
from bot.grammar.tokens import NUMBER, WORD, Span
from bot.reading.rolls import Setting, roll_grammars
from bot.text.line import fold
from bot.text.words import codes, spellings, word_set


def doubtful_span(reading: Reading, game: str) -> Span | None:
    """Return the first word that a release may have read otherwise, or the term that holds it.

    A word of a roll must be one that `released.toml` lists for the place where it stands.
    """
    in_terms = [fold(word) for word in spellings(f"released.{game}").get(reading.grammar, ())]
    comment = range(*reading.unread or (0, 0))
    for at, token in enumerate(reading.line.tokens):
        term = next((each for each in reading.terms if each.start <= at < each.end), None)
        is_known = token.text in _roll_words()
        if term:
            own = reading.line.tokens[term.start : term.end]
            spelling = " ".join(each.text for each in own if each.kind != NUMBER)
            is_listed = spelling in word_set("released.whole-terms")
            is_alike = is_listed or not is_known or token.text in in_terms
        elif at in comment:
            is_prose = token.kind == WORD and not is_known
            is_alike = is_prose or token.text in word_set("released.in-comments")
        else:
            is_alike = token.text in word_set("released.between-terms")
        if not is_alike:
            return term.span if term else (at, at + 1)
    return None


@cache
def _roll_words() -> frozenset[str]:
    """Return the words of either game's rolls, then or now, and the numbers that are spelt out."""
    words = [word for each in roll_grammars(Setting(System.D6)) for word in declared_words(each)]
    return word_set("released.known").union(words, codes("common.numbers"))
