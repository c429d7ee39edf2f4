"""A fight as the whole table may know it, which is all that its board is rendered from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.secrets import can_see_sheet, redact_gauge
from bot.core.stored import Rules, Sheet
from bot.core.table import Character, Table, Who
from bot.features.combat.attacks.fighters import current_combatant, namesakes_to_act
from bot.features.combat.fights.play import is_won_by_players
from mechanics.initiative import Fight
from mechanics.pools import Gauge
from mechanics.sheet import INSANE


@dataclass(frozen=True, slots=True)
class Combatant:
    who: Who
    # An NPC's is a rough reading. It is None where the rules have no health.
    health: Gauge | None
    # An NPC's is blank but for its states.
    sheet: Sheet


@dataclass(frozen=True, slots=True)
class Lineup:
    fight: Fight
    rules: Rules
    # By their places in the fight, in order.
    combatants: dict[int, Combatant]
    # The user whose turn it is, unless it is an NPC's.
    pings: Sequence[int]
    # Whether the turn is of someone absent, who is not pinged.
    is_turn_of_absent: bool = False
    # How many NPCs of one name could attack together on this turn.
    group_size: int = 0
    # Whether only one side is left standing.
    is_decided: bool = False


def public_lineup(table: Table, scene: int) -> Lineup:
    """Return a scene's fight without the numbers of its NPCs."""
    fight = table.fight_in(scene)
    assert fight is not None
    present = {character.id: _redacted(table, character) for character in table.combatants(fight)}
    combatants = {place: present[abs(place)] for place in fight.places if abs(place) in present}
    current = current_combatant(table, fight)
    as_seen = [replace(c, sheet=c.sheet.without_secret_states()) for c in table.combatants(fight)]
    lineup = Lineup(
        fight, table.rules, combatants, pings=[], is_decided=is_won_by_players(as_seen) is not None
    )
    if current is None:
        return lineup
    if current.is_absent:
        return replace(lineup, is_turn_of_absent=True)
    if player := table.member(current.owner):
        return replace(lineup, pings=[player.user_id])
    # The count would tell of a secret state that costs one of them its turn.
    group = namesakes_to_act(table.with_characters(*as_seen), current)
    return replace(lineup, group_size=len(group))


def _redacted(table: Table, character: Character) -> Combatant:
    # Permanent madness may come from a secret horror, and changes nothing in a fight.
    sheet = character.sheet.without_condition(INSANE).without_secret_states()
    health = redact_gauge(table, None, character, sheet.health) if sheet.health_pool else None
    if not can_see_sheet(table, None, character):
        sheet = type(sheet)(conditions=sheet.conditions)
    return Combatant(character.who, health, sheet)
