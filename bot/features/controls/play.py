"""What a sheet's menus do. Each is the use case of a command."""

from enum import StrEnum

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.table import Character
from bot.features.gear import play as gear
from bot.features.panel.play import own
from bot.features.sheets import groups
from mechanics.refusal import Refusal


class Verb(StrEnum):
    USE = "use"
    WIELD = "wield"
    GIVE = "give"
    IMPROVE = "improve"


def gifts(ctx: Context, character: Character) -> list[str]:
    held = gear.belongings(ctx, character)
    return [gear.called(each, held) for each in held if each.thing.is_carried and each.thing.count]


def takers(ctx: Context, giver: Character) -> list[Character]:
    """Players first. A gift is public, so nobody is offered who has yet to appear."""
    others = [each for each in names.known(ctx) if each.id != giver.id and not each.is_hidden]
    return sorted(others, key=lambda each: each.owner is None)


def do(ctx: Attempt, character_id: int, verb: Verb, thing: str, picked: str) -> Result:
    character = own(ctx, character_id)
    name = names.spelt(ctx, character)
    if verb is Verb.IMPROVE:
        return groups.improve(ctx, picked, name)
    if verb is Verb.WIELD and picked in ctx.game.sheathed(character.sheet):
        return gear.put(ctx, picked, name)
    for taker in takers(ctx, character) if verb is Verb.GIVE else ():
        if str(taker.id) == picked:
            return gear.give(ctx, f"1 {thing}", names.spelt(ctx, taker), name)
    raise Refusal("button-stale")
