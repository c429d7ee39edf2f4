"""Check that a line which a release stored plainly means today what it meant then."""

from functools import cache

from bot.core.registry import System
from bot.grammar.spelling import declared_words
from bot.grammar.terms import Reading
from bot.grammar.tokens import NUMBER, WORD
from bot.reading.asking import ask_about
from bot.reading.rolls import Setting, roll_grammars
from bot.text.line import fold
from bot.text.words import codes, spellings, word_set
from mechanics.refusal import Fix, Refusal


def check_read_as_released(reading: Reading, game: str) -> None:
    """Ask about the first word that a release may have read otherwise.

    A word of a roll must be one that `released.toml` lists for the place where it stands. So
    `agi gd9 salto` passes, and `agi gd9 menos uno` does not: `menos uno` was once a comment.
    """
    line = reading.line
    unchanged = set(map(fold, spellings(f"released.{game}").get(reading.grammar, ())))
    others = dict(enumerate(line.tokens))
    for term in reading.terms:
        tokens = [others.pop(at) for at in range(*term.span)]
        words = [token.text for token in tokens if token.kind != NUMBER]
        is_listed = " ".join(words) in word_set("released.whole-terms")
        if not (is_listed or unchanged.issuperset(_roll_words().intersection(words))):
            raise ask_about(reading, term, "term-or-comment", [reading.text(term)])

    comment = reading.unread or (0, 0)
    for at, token in others.items():
        if at in range(*comment):
            is_prose = token.kind == WORD and token.text not in _roll_words()
            if not (is_prose or token.text in word_set("released.in-comments")):
                fixes = [Fix(line.commenting(*comment), "comment")]
                raise Refusal("term-or-comment", text=token.text, fixes=fixes)
        elif token.text not in word_set("released.between-terms"):
            raise Refusal("term-or-comment", text=token.text, fixes=[line.typed])


@cache
def _roll_words() -> frozenset[str]:
    """Return the words of either game's rolls, then or now, and the numbers that are spelt out."""
    words = [word for each in roll_grammars(Setting(System.D6)) for word in declared_words(each)]
    return word_set("released.known").union(words, codes("common.numbers"))
