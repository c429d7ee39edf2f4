"""Take up an entry of the library as the reading that defined it."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.core.library import Definition
from bot.grammar.grammar import Grammar
from bot.grammar.reader import read
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Names
from mechanics.refusal import Refusal


@contextmanager
def entry_reading(entry: Definition, grammar: Grammar, names: Names) -> Iterator[Reading]:
    """Yield an entry's reading. A refusal of what is made of it then names the entry."""
    try:
        yield read(entry.wording, grammar, names=names)
    except Refusal as refusal:
        raise Refusal("definition-unread", name=entry.name, problem=refusal) from None
