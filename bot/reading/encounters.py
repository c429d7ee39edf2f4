"""Read an encounter, `Emboscada: Goblin x3, Ogro`, and the NPCs that it brings to a fight."""

from bot.core.descriptions import NpcOrder
from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, find
from bot.core.validity import MAX_SHEETS
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import HOLES, Found, Known, Nested, Number
from bot.grammar.new_names import NewName
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Names
from bot.reading.library import entry_reading
from bot.reading.npcs import library_npc
from mechanics.refusal import Refusal


class NameBeforeColon(NewName):
    """All that opens a line, up to its first colon."""

    def read(self, source: Source, at: int) -> Found:
        texts = [*(token.text for token in source.line.tokens), ":"]
        end = texts.index(":")
        return [(source.line.text(at, end), end)] if at == 0 < end else ()

    def write(self, value: str, names: Names, quoted: bool) -> str:
        return value


MEMBERS = Grammar(
    "encounter.members",
    [Slot("encounter.member", subject=True, many=True)],
    holes=HOLES | {"npc": Known("library npc"), "count": Number(may_be_spelt=True, least=1)},
    joints=("common.pauses", "encounter.joints"),
    between=", ",
)
ENCOUNTER = Grammar(
    "encounter",
    [
        Slot("encounter.name", subject=True, opens=True),
        Slot("encounter.members", after="name"),
        Slot("encounter.unknown", refused=True, yields=1, local=True),
    ],
    holes=HOLES | {"name": NameBeforeColon(), "members": Nested(MEMBERS)},
    joints=("common.pauses", "encounter.joints"),
    missing="encounter-form",
)


def members_of(reading: Reading, game: AnyGame) -> list[NpcOrder]:
    """Return the orders that make a reading's NPCs, as the library now has them."""
    orders = []
    for term in (term for term in reading.every_term() if term.slot == "member"):
        entry = find(game.library, Shelf.NPC, term["npc"])
        if entry is None:
            raise Refusal("no-such-definition", text=term["npc"])
        copies = term.values.get("count", 1)
        orders.append(NpcOrder(library_npc(entry, game), copies if copies > 1 else None, True))
    if not orders:
        raise Refusal("encounter-form")
    if sum(order.copies or 1 for order in orders) > MAX_SHEETS:
        raise Refusal("npc-copies", limit=MAX_SHEETS)
    return orders


def encounter_members(entry: Definition, game: AnyGame) -> list[NpcOrder]:
    """Return the orders that make the NPCs of a stored encounter."""
    with entry_reading(entry, ENCOUNTER) as reading:
        return members_of(reading, game)
