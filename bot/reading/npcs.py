"""Read the line of `/pnj crear`: `Sectario x2 def5 pv8`, or the name of one of the library's."""

from dataclasses import replace

from bot.core.descriptions import Description, NpcOrder
from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, find
from bot.grammar.terms import Reading
from bot.reading.asking import (
    ask_about,
)
from bot.reading.library import entry_reading
from bot.reading.near_entries import check_library_slip
from bot.reading.sheets import (
    described,
    dialect,
    name_of,
    name_term,
)
from bot.text.names import is_same, without_number
from mechanics.refusal import Fix, Refusal


def library_npc(entry: Definition, game: AnyGame) -> Description:
    """Return the NPC that an entry of the library defines."""
    grammar = dialect(game.rules.kind).grammars.entry
    with entry_reading(entry, grammar) as reading:
        own = described(reading, game)
    return replace(own, character=replace(own.character, notes=entry.notes))


def npc_order(reading: Reading, game: AnyGame, has_twin: bool = False) -> NpcOrder:
    """Return what a reading of the `npc` grammar orders. Its terms change the library's NPC.

    `has_twin` says whether an NPC of that name is in play, which a bare name would copy.
    """
    name, copies = name_of(reading), _copies(reading)
    is_bare = len(reading.terms) == 1 + ("copies" in reading)
    entry = find(game.library, Shelf.NPC, name)
    entry = entry or find(game.library, Shelf.NPC, without_number(name))
    if entry is None:
        if is_bare and not has_twin:
            check_library_slip(reading, name_term(reading), game.library, Shelf.NPC)
        return NpcOrder(described(reading, game), copies, is_bare=is_bare)
    own = library_npc(entry, game)
    character = described(reading, game, own.character).character
    character = replace(character, name=entry.name if is_same(entry.name, name) else name)
    return NpcOrder(replace(own, character=character), copies, is_from_library=True)


def _copies(reading: Reading) -> int | None:
    """Return the count before an NPC's name or after it, or None if there is none."""
    name, after = name_term(reading), reading.one("copies")
    before: int | None = 1 if name.code == "one" else name.values.get("n", name.values.get("spelt"))
    if after and before is not None:
        raise ask_about(reading, after, "second-answer")
    if after is None and before is None:
        _check_last_count(reading)
    return after.value if after else before


def _check_last_count(reading: Reading) -> None:
    """Ask about the `x2` of `Ogro equipo: Poción x2`, which may count ogres or potions."""
    line, after_name = reading.line, name_term(reading).end
    for term in reading.all("gear", "feats"):
        *_, last = term.parts()
        count = last.terms[-1]
        if count.slot in ("count", "ranks") and count.end:
            as_copies = line.edited(
                [((after_name, after_name), f"x{count.value}"), (count.span, "")]
            )
            start = last.terms[0].start
            if count.slot == "count":
                # A count before a thing's name can only be the thing's.
                as_stack = line.edited([((start, start), str(count.value)), (count.span, "")])
            else:
                as_stack = line.replacing(after_name, after_name, "x1")
            fixes = [
                Fix(as_copies, "copies", str(count.value)),
                Fix(as_stack, "with", line.text(start, count.end)),
            ]
            raise Refusal("copies-or-stack", fixes=fixes)
