"""Decide which things and states are an adventure's secrets, and when they stop being so."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.core.library import Definition, Library, Shelf, stem_of
from bot.core.stored import adapter
from mechanics.states import State

_HIDABLE = (Shelf.THING, Shelf.STATE)


def hide_surprises(entries: Sequence[Definition]) -> list[Definition]:
    """Return a file's entries with its adventure's things and states hidden, if it has scenes.

    They are those with no price that a secret or hidden entry names, and that no public one does.
    """
    if not any(entry.shelf.has_steps for entry in entries):
        return list(entries)

    library = {entry.slot: entry for entry in entries}
    # Things go first, since a hidden one hides its states.
    for shelf in _HIDABLE:
        texts = [text for each in library.values() if not _is_public(each) for text in each.texts()]
        secrets = " ".join(map(stem_of, texts))
        for slot, entry in library.items():
            if entry.shelf is shelf and not entry.price and stem_of(entry.name) in secrets:
                library[slot] = replace(entry, is_hidden=True)
    return list(reveal_named(library, library.values()).values())


def hidden_as_held(entry: Definition, held: Library) -> Definition:
    """Return an entry that is as hidden as the one it replaces, unless it is now for sale.

    A secret state is hidden, or the players could look it up.
    """
    if entry.shelf is Shelf.STATE and not entry.is_kept:
        state: State = adapter(State).validate_json(entry.built)
        if state.is_secret:
            return replace(entry, is_hidden=True)
    was = held.get(entry.slot, entry)
    return replace(entry, is_hidden=was.is_hidden and not entry.price)


def reveal_named(library: Library, entries: Iterable[Definition]) -> Library:
    """Return a library that shows what these entries name, if they are public, so they work."""
    if not any(entry.is_hidden for entry in library.values()):
        return library
    named = {stem_of(text) for entry in entries if _is_public(entry) for text in entry.texts()}
    revealed = {
        slot: replace(entry, is_hidden=False)
        for slot, entry in library.items()
        if entry.is_hidden and stem_of(entry.name) in named
    }
    return reveal_named({**library, **revealed}, revealed.values()) if revealed else library


def _is_public(entry: Definition) -> bool:
    return not (entry.shelf.is_secret or entry.is_hidden)
