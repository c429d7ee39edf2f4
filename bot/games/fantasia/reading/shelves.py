"""The shelves of La Fantasía Final, tribes and professions, which are parts of its sheets."""

from bot.reading.shelves import ShelfDialect

SHELVES = ShelfDialect()
