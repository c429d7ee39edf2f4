"""Library entries and macros are stored as terms, so the names in their grammars cannot change."""

from pathlib import Path

from bot.core.games import default_game
from bot.core.library import Shelf
from bot.core.registry import System
from bot.features.inventory.library.step_lines import step_lines
from bot.grammar.grammar import HOLE
from bot.grammar.holes import ListOf, Words
from bot.reading.saved_macros import macro_grammars
from bot.reading.shelves import own_grammar, shelves_of

PINNED = Path(__file__).with_name("stored_names.txt")


def stored_grammars():
    yield from macro_grammars().values()
    for system in System:
        for shelf in shelves_of(default_game(system)):
            if not (shelf is Shelf.TABLE or shelf.has_steps):
                yield own_grammar(system, shelf)
        for command in filter(None, step_lines(default_game(system)).values()):
            yield from command.grammars(default_game(system))


def names_in(grammar):
    """Yield each form as `grammar | slot | code | holes`, and each code that a hole may hold."""
    holes = set()
    for slot in [each for each in grammar.slots if not each.refused]:
        for code, spellings in slot.forms.items():
            for own in map(HOLE.findall, spellings):
                yield f"{grammar.name} | {slot.name} | {code} | {' '.join(sorted(own))}".strip(" |")
                holes.update(own)
    for name in holes:
        hole = grammar.holes[name]
        hole = hole.each if isinstance(hole, ListOf) else hole
        for inner in hole.grammars():
            yield f"{grammar.name} | <{name}> | {inner.name}"
            yield from names_in(inner)
        if isinstance(hole, Words):
            yield from (f"{grammar.name} | <{name}> | {code}" for code in hole.choices({}).shown)


def current_names():
    return {line for grammar in stored_grammars() for line in names_in(grammar)}


def test_no_name_that_may_be_stored_has_changed_or_gone():
    """To rename one, add a step to bot/store/upgrades and a migration that runs it."""
    assert set(PINNED.read_text(encoding="utf-8").splitlines()) - current_names() == set()


def test_every_name_that_may_be_stored_is_pinned():
    """Add a new one with `python -m tests.reading.test_stored_names`."""
    assert current_names() - set(PINNED.read_text(encoding="utf-8").splitlines()) == set()


if __name__ == "__main__":
    pinned = {*PINNED.read_text(encoding="utf-8").splitlines(), *current_names()}
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned)), encoding="utf-8")
