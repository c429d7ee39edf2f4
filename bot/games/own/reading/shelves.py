"""The shelves of a table's own game, which are only those that every game has."""

from bot.reading.shelves import ShelfDialect

SHELVES = ShelfDialect()
