"""A fight as the whole table may know it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.secrets import gauge_for, reads_sheet
from bot.core.stored import Rules, Sheet
from bot.core.table import Table, Who
from bot.features.combat.attacks.fighters import on_turn
from mechanics.initiative import Fight, Seat
from mechanics.pools import Gauge
from mechanics.sheet import INSANE, without
from mechanics.states import State


@dataclass(frozen=True, slots=True)
class Combatant:
    """As the whole table may know it."""

    who: Who
    # Of the fight's `places`.
    place: int
    initiative: int
    health: Gauge
    conditions: Sequence[State]
    # An NPC's is blank but for its conditions.
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class Lineup:
    fight: Fight
    rules: Rules
    combatants: Sequence[Combatant]
    # The user whose turn it is.
    player: int | None


def lineup(table: Table, scene: int) -> Lineup:
    fight = table.fight_in(scene)
    assert fight is not None

    def seen(place: int, seat: Seat) -> Combatant:
        character = table.characters[abs(place)]
        sheet = character.sheet
        # Permanent madness may come from a secret horror, and changes nothing in a fight.
        conditions = without(sheet.conditions, INSANE)
        return Combatant(
            character.who,
            place,
            seat.initiative,
            gauge_for(table, None, character, sheet.health),
            [*conditions.values()],
            sheet if reads_sheet(table, None, character) else type(sheet)(conditions=conditions),
        )

    current = on_turn(table, fight)
    player = table.member(current.owner) if current else None
    user_id = player.user_id if player else None
    present = {each.id for each in table.combatants(fight)}
    turns = [seen(place, seat) for place, seat in fight.places.items() if abs(place) in present]
    return Lineup(fight, table.rules, turns, user_id)
