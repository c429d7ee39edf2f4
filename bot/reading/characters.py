"""Read the names of a table's characters in a line, and which of them acts."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character
from bot.grammar.grammar import Slot
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Entry, Vocabulary
from bot.reading.asking import ask_about
from bot.text.line import key
from bot.text.options import with_option, written_in
from bot.text.words import word_set
from mechanics.refusal import Fix, Refusal

ACTOR = Slot("characters.actor")
BYSTANDER = Slot("characters.bystander", rivals=("actor",), unlisted=True)

_SHORTEST_WORD = 3


# A table's characters seldom change from one line to the next.
@lru_cache(maxsize=64)
def name_entries(*whole_names: str) -> Sequence[Entry]:
    """Return each whole name, and each short one with the name that it stands for.

    A short name that several share stands for itself.
    """
    short = [(text, name) for name in whole_names for text in _short_names(name)]
    shared = Counter(text for text, _ in short)
    whole = [(name, name) for name in whole_names]
    return [*whole, *((text, name if shared[text] == 1 else text) for text, name in short)]


def _short_names(name: str) -> list[str]:
    """Return «padre» and «julian» for Padre Julián, and «rata 2» for Ratas de cloaca 2."""
    words = key(name).split()
    short: list[str] = []
    for word in words:
        if word in word_set("common.binding"):
            if short:
                break
        elif word.isalpha() and len(word) >= _SHORTEST_WORD:
            short.append(word)

    if short and words[-1].isdigit():
        for ending in ("", "s", "es"):
            first = short[0].removesuffix(ending)
            whole = " ".join(word.removesuffix(ending) for word in words)
            short += [first, f"{first} {words[-1]}", whole]
    return list(dict.fromkeys(short))


def character_vocabulary(characters: Sequence[Character]) -> Vocabulary:
    """Return what each of these characters alone answers to. Each value is a whole name."""
    return Vocabulary(lambda: _unshared_entries(characters))


def other_own_characters(ctx: Context) -> Vocabulary:
    """Return the characters that the actor could act as, but for the one that she plays here."""

    def entries() -> list[Entry]:
        played = ctx.played_by(ctx.actor)
        return _unshared_entries(
            [c for c in names.known_characters(ctx) if ctx.controls(c) and [c] != played]
        )

    return Vocabulary(entries)


def _unshared_entries(characters: Sequence[Character]) -> list[Entry]:
    whole = [each.name for each in characters]
    known = set(whole)
    unshared = [(text, name) for text, name in name_entries(*whole) if name in known]
    nicknames = nickname_entries(characters)
    # A nickname goes before another's short name.
    taken = {key(text) for text, _ in nicknames}
    return nicknames + [(text, name) for text, name in unshared if key(text) not in taken]


def nickname_entries(characters: Sequence[Character]) -> list[Entry]:
    """Return each nickname with the whole name that it stands for."""
    return [(each.nickname, each.name) for each in characters if each.nickname]


def read_actor(reading: Reading, option: str | None) -> str | None:
    """Return whom the line or the command's option says to act as, if either does.

    A name with no «como», as in `men gd7 Aria`, is asked about.
    """
    if term := reading.one("bystander"):
        question = ask_about(reading, term, "actor-or-comment")
        as_actor = with_option(reading.replacing(term).lstrip(": "), "como", term.value)
        question.fixes = (Fix(written_in(as_actor), "as", term.value), *question.fixes)
        raise question

    typed: str | None = reading.value("actor")
    if typed and option and key(typed) != key(option):
        raise Refusal("option-twice", option="como")
    return option or typed
