"""Pass a thing from one sheet to another, as a gift or as loot."""

from dataclasses import replace
from typing import Any, cast

from bot.core.context import Attempt
from bot.core.equipping import find_held
from bot.core.table import Character
from bot.core.things import Belonging, checked_count
from bot.features.resources.effects import stacks
from bot.text.line import key
from bot.text.names import MAX_NAME
from mechanics.refusal import Refusal
from mechanics.sheet import without
from mechanics.things import Thing

# Added to the name of a secret thing when another of that name arrives.
_EARLIER = "anterior"


def part_with(ctx: Attempt, owner: Character, held: Belonging, count: int) -> Character:
    """Return a character with so many fewer of a thing. Refuse if they have not that many."""
    poorer, _ = stacks.spend(ctx.game, owner, held.name, count)
    # A stack stays on the sheet at 0, but the only weapon or armour of its name leaves it.
    if held.thing.count == 1 and (held.thing.is_weapon or held.thing.is_worn):
        return replace(owner, sheet=ctx.game.unequip(owner.sheet, held.slot))
    return poorer


def _is_alike(one: Thing, other: Thing) -> bool:
    """Return whether two things do the same, so that they can share a stack."""
    if one.uses and other.uses:
        one = replace(one, uses=replace(one.uses, refills=other.uses.refills))
    ignored = "count", "name", "is_spare"
    return without(vars(one), *ignored) == without(vars(other), *ignored)


def _with_secret_namesake_renamed(
    ctx: Attempt, taker: Character, gift: Thing, is_secret: bool
) -> Character:
    """Return the taker with a secret thing renamed, if it has the name of the gift.

    The gift then goes as if that thing were not there. A refusal would confirm the secret, and so
    would a gift that vanished into it.
    """
    had = find_held(ctx.game, taker.sheet, gift)
    if not (had and taker.has_secret_thing(had.name)) or (is_secret and _is_alike(had.thing, gift)):
        return taker
    stem = had.thing.label[: MAX_NAME - len(f" {_EARLIER} 99")].rstrip()
    name, number = f"{stem} {_EARLIER}", 1
    while stacks.find(ctx.game, taker.sheet, name):
        number += 1
        name = f"{stem} {_EARLIER} {number}"
    renamed = replace(cast(Any, had.thing), name=name)
    sheet = ctx.game.put(ctx.game.unequip(taker.sheet, had.slot), renamed)
    secret_things = without(taker.secret_things, key(had.name))
    return replace(taker, sheet=sheet, secret_things=secret_things).with_secret_things(name)


def receive(ctx: Attempt, taker: Character, thing: Thing, is_secret: bool = False) -> Character:
    """Return the taker with a gift. It joins a stack of its name only if they are alike."""
    taker = _with_secret_namesake_renamed(ctx, taker, thing, is_secret)
    had = find_held(ctx.game, taker.sheet, thing)
    if had and had.thing.count:
        if not _is_alike(had.thing, thing):
            raise Refusal("no-room-for-gift", name=taker.name, thing=thing.label)
        thing = replace(had.thing, count=checked_count(had.thing.count + thing.count))
    return stacks.receive_things(ctx.game, taker, ctx.game.put(taker.sheet, thing))
