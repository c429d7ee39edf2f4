"""Take up an entry of the library as the reading that defined it."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.core.library import Definition
from bot.grammar.grammar import Grammar
from bot.grammar.terms import Reading
from bot.reading.saved import restored
from mechanics.refusal import Refusal


@contextmanager
def entry_reading(entry: Definition, grammar: Grammar) -> Iterator[Reading]:
    """Yield an entry's reading. A refusal of what is made of it then names the entry.

    It may rest on something that has left the library or the settings since it was saved.
    """
    try:
        yield restored(entry.terms, grammar)
    except Refusal as refusal:
        if refusal.reason == "definition-kept":
            raise
        raise Refusal("definition-unread", name=entry.name, problem=refusal) from None
