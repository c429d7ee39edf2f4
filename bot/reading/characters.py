"""How a line names the characters of a table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character
from bot.grammar.grammar import Slot
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Entry, Vocabulary
from bot.text.line import key
from bot.text.words import word_set
from mechanics.refusal import Fix, Refusal

ACTOR = Slot("characters.actor")
BYSTANDER = Slot("characters.bystander", rivals=("actor",), asks=True)

_SHORTEST_WORD = 3


def vocabulary(characters: Sequence[Character]) -> Vocabulary:
    """Return what these characters answer to. Each value is a character's whole name."""
    return Vocabulary(lambda: _entries(characters))


def others_of_actor(ctx: Context) -> Vocabulary:
    """Return the characters that the actor could act as, but for the one that she plays here."""

    def entries() -> Iterator[Entry]:
        played = ctx.played_by(ctx.actor)
        return _entries([c for c in names.known(ctx) if ctx.controls(c) and [c] != played])

    return Vocabulary(entries)


def _entries(characters: Sequence[Character]) -> Iterator[Entry]:
    """Yield each whole name, and then each word of a name that no other name has."""
    words = Counter(word for each in characters for word in set(key(each.name).split()))
    for character in characters:
        yield character.name, character.name
    for character in characters:
        yield from ((w, character.name) for w in name_words(character.name) if words[w] == 1)


def name_words(name: str) -> Iterator[str]:
    """Yield the words that may stand for a name: «Julián» does, but not the «ébano» of a dragon."""
    for at, word in enumerate(key(name).split()):
        if at and word in word_set("common.binding"):
            return
        if (
            word.isalpha()
            and len(word) >= _SHORTEST_WORD
            and word not in word_set("common.binding")
        ):
            yield word


def acting_as(reading: Reading, option: str | None) -> str | None:
    """Return whom the line or the command's option says to act as, if either does."""
    if bystander := reading.one("bystander"):
        line, name, (start, end) = reading.line, bystander.value, bystander.span
        # As in `Mog: agi gd9`.
        if line.text(end, min(end + 1, len(line.tokens))) == ":":
            end += 1
        # A pasted option takes all that follows it, so it goes last.
        last = len(line.tokens)
        fixes = [
            Fix(line.edited([((start, end), ""), ((last, last), f"como:{name}")]), "as", name),
            Fix(line.commenting(start, end), "comment"),
        ]
        raise Refusal("actor-or-comment", text=reading.text(bystander), fixes=fixes)
    typed: str | None = reading.value("actor")
    if typed and option and key(typed) != key(option):
        raise Refusal("option-twice", option="como")
    return option or typed
