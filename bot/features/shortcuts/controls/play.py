"""What a sheet's menus do. Each is the use case of a command."""

from enum import StrEnum

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.table import Character
from bot.core.things import Belonging
from bot.features.inventory.gear import play as gear
from bot.features.resources.adjustments.play import Adjustment, adjust
from bot.features.resources.effects.stacks import not_held_refusal
from bot.features.shortcuts.panel.play import button_character
from mechanics.effects import Effect
from mechanics.refusal import Refusal


class Verb(StrEnum):
    USE = "use"
    WIELD = "wield"
    GIVE = "give"
    # Chooses how many of a thing to give.
    COUNT = "count"
    IMPROVE = "improve"
    LIFT = "lift"


def gifts(ctx: Context, character: Character) -> list[str]:
    """Return what to type for each thing that a character could give."""
    held = gear.belongings(ctx, character)
    return [gear.called(each, held) for each in held if each.thing.is_carried and each.thing.count]


def takers(ctx: Context, giver: Character) -> list[Character]:
    """Return who could take a gift, players first. It is public, so no hidden NPC is offered."""
    others = [
        each for each in names.known_characters(ctx) if each.id != giver.id and not each.is_hidden
    ]
    return sorted(others, key=lambda each: each.owner is None)


def do(ctx: Attempt, character_id: int, verb: Verb, thing: str, picked: str) -> Result:
    """Wield the weapon that was picked, or give `thing`. `7 3` gives three to character 7."""
    character = button_character(ctx, character_id)
    if verb is Verb.LIFT and picked in character.sheet.conditions:
        effect = Effect(lifts={picked: character.sheet.conditions[picked].name})
        return adjust(ctx, Adjustment(characters=[character], effect=effect))
    if verb is Verb.WIELD and picked in ctx.game.sheathed(character.sheet):
        return gear.put(ctx, gear.Equipment([character], [ctx.game.order_for(picked)]))

    taker_id, _, count = picked.partition(" ")
    for taker in takers(ctx, character):
        if verb is Verb.GIVE and str(taker.id) == taker_id:
            lot = gear.Lot(character, held_thing(ctx, character, thing), picked_count(count))
            return gear.give(ctx, gear.Gift(lot, taker))
    raise Refusal("button-stale")


def picked_count(value: str) -> int:
    """Return the amount in a menu's value, which is 1 if it has none."""
    return int(value) if value.isdecimal() else 1


def held_thing(ctx: Context, owner: Character, thing: str) -> Belonging:
    """Return the one thing of a character's that a name stands for, or refuse."""
    held = gear.belongings(ctx, owner)
    found = gear.matching(held, thing)
    if len(found) != 1:
        raise not_held_refusal(owner, held)
    return found[0]
