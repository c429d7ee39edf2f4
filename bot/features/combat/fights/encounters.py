"""Bring the library's NPCs and encounters into a fight, in the entry that rolls for them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.context import Attempt, Result
from bot.core.descriptions import NpcOrder
from bot.core.table import Character
from bot.features.characters.npcs import play as npcs
from bot.features.combat.fights import play as fights


@dataclass(frozen=True, slots=True)
class Entrants:
    """Who is to enter a fight: characters that are in play, and NPCs that are yet to be made."""

    present: Sequence[Character] = ()
    summoned: Sequence[NpcOrder] = ()
    # Whether they were asked for by an encounter's name, which is the GM's secret.
    is_encounter: bool = False


def free_party(ctx: Attempt) -> list[Character]:
    """Return the party that is here, less those who are in another fight."""
    return [each for each in ctx.party if not ctx.table.fight_of(each.id)]


def enter(ctx: Attempt, entrants: Entrants, begins: bool) -> Result:
    """Make the new NPCs, and start a fight with everyone or add them to the one that is here."""
    ctx.require_gm()
    made: list[Character] = []
    table = ctx.table
    for order in entrants.summoned:
        created = npcs.create(replace(ctx, table=table, id=ctx.id + len(made)), order)
        table = created.table
        made += table.existing_characters(created.event.subjects)

    use_case = fights.begin if begins else fights.join
    result = use_case(ctx.with_table(table), [*entrants.present, *made])
    assert isinstance(result.event, fights.Entered)
    return replace(result, event=replace(result.event, is_encounter=entrants.is_encounter))
