"""What a sheet of a table's own game says of its things."""

from collections.abc import Iterator

from bot.ui.effects import bracketed, describe_modifiers, describe_properties
from bot.ui.facts import Fact, thing_fact
from bot.ui.markup import escape, join, signed
from bot.ui.words import say
from mechanics.own.sheet import OwnSheet


def gear_facts(sheet: OwnSheet) -> Iterator[Fact]:
    """Yield each thing: «Estoque (con Destreza, daño 1d8 + DES)»."""
    for gear in sheet.things.values():
        details = bracketed(
            say("own-gear-scores", scores=join(*gear.scores, by=" + ")) if gear.scores else None,
            say("own-gear-bonus", bonus=signed(gear.bonus)) if gear.bonus else None,
            say("own-gear-damage", formula=gear.damage) if gear.damage else None,
            *describe_modifiers(gear.modifiers),
            say("trait-spare") if gear.is_spare else None,
            *describe_properties(gear),
        )
        yield thing_fact("gear", escape(gear.name), gear.name, gear.count, details)
