"""The turns that a table's fights are waiting for."""

from collections.abc import Iterator

from bot.core.owed import OWING, Owed
from bot.core.table import Table
from bot.features.combat.attacks.fighters import current_combatant


def owed_turns(table: Table) -> Iterator[Owed]:
    """Yield the current turn of each fight. That of someone absent is for the GM to skip."""
    for scene in table.fights:
        fight = table.fight_in(scene)
        if fight and (combatant := current_combatant(table, fight)):
            yield Owed(
                combatant.who,
                "absent-turn" if combatant.is_absent else "turn",
                (fight.id, fight.round, fight.in_second),
                fight.id,
                scene,
                is_left_to_gm=combatant.is_absent,
                is_public=True,
            )


OWING.append(owed_turns)
