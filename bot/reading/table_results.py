"""Find the loot and the NPCs that the result of a random table names."""

from bot.core.games import AnyGame
from bot.core.library import Library, Shelf, shelved
from bot.core.library_copies import library_thing
from bot.core.table_rolls import Find
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import HOLES, Known
from bot.grammar.reader import read
from bot.grammar.vocabulary import Vocabulary
from bot.reading.secrecy import prose_line
from bot.text.line import SPOILER, fold
from bot.text.words import codes, word_set
from mechanics.refusal import Refusal

_LOOT = Grammar(
    "loot",
    [Slot("table.loot", many=True, subject=True)],
    holes=HOLES | {"found": Known("found")},
    joints=("common.separators", "roll.plus"),
)
_MOST_NPCS = 999


def find_loot(game: AnyGame, text: str) -> tuple[Find, ...]:
    """Return the things of a result that only lists them, as in `Un cofre: 2 Pociones y 5 gil`."""
    *leads, listed = text.split(": ")
    if not word_set("table.finding").issuperset(map(fold, leads)) or SPOILER.search(listed):
        return ()
    things = {entry.name: entry for entry in shelved(game.library, Shelf.THING)}
    coins = {entry.price.money for entry in things.values() if entry.price and entry.price.money}
    try:
        reading = read(listed, _LOOT, names={"found": Vocabulary.of(sorted({*things, *coins}))})
    except Refusal:
        return ()

    loot = []
    for term in reading.terms:
        name, count = term["found"], term.values.get("count", 1)
        if term.code == "one":
            # Money needs its number, and a thing comes as many as the library says.
            if name not in things:
                return ()
            count = library_thing(things[name], game).count
        if count:
            loot.append(Find(name, count))
    return tuple(loot)


def find_npcs(library: Library, text: str) -> tuple[Find, ...]:
    """Return the library's NPCs wherever a result names one, as in `Os rodean tres goblins`."""
    vocabulary = Vocabulary.of([entry.name for entry in shelved(library, Shelf.NPC)])
    tokens, npcs, at = prose_line(text.replace("#", " ")).tokens, [], 0
    while at < len(tokens):
        before = tokens[at - 1].text if at else ""
        digits = codes("common.numbers").get(before, before)
        count = int(digits) if digits.isdecimal() and int(digits) <= _MOST_NPCS else 1
        found = vocabulary.find(tokens, at)
        if found and count:
            npcs.append(Find(str(found[0][0]), count))
        at = found[0][1] if found else at + 1
    return tuple(npcs)
