"""Put things on a sheet, take them off and hand them over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.core.context import Attempt, Context, Result
from bot.core.corrections import Correctable, Correction
from bot.core.equipping import equip
from bot.core.events import Event, Secrecy
from bot.core.secrets import secrecy_of_sheet
from bot.core.table import Character, Who
from bot.core.things import Belonging, ThingOrder
from bot.features.characters.sheets.groups import GroupEdited, edit_each
from bot.features.characters.sheets.play import Edited, rewrite
from bot.features.dice.rolls.boosts import Closing
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.effects import gifts, stacks
from bot.text.line import key
from bot.text.names import is_same
from mechanics.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Equipment:
    """Things to put on the sheets of characters that the actor controls."""

    characters: list[Character]
    orders: Sequence[ThingOrder[Any]]
    note: str = ""
    is_secret: bool = False


@dataclass(frozen=True, slots=True)
class Lot:
    """So many of one thing of a character's or, with no count, the thing itself."""

    owner: Character
    held: Belonging
    count: int | None


@dataclass(frozen=True, slots=True)
class Removal:
    lots: Sequence[Lot]
    note: str = ""


@dataclass(frozen=True, slots=True)
class Gift:
    lot: Lot
    taker: Character


class Equipped(Edited, kind="equipped"):
    """An edit that only changes what a character carries."""


class GroupEquipped(GroupEdited, kind="group-equipped"):
    edits: tuple[Equipped, ...]


class Given(Event, kind="given"):
    """A thing passes from `who` to `to`."""

    is_own_move = True
    who: Who
    to: Who
    thing: str
    count: int
    # Whether it is an armour that its taker only carries, since they wear another.
    is_spare: bool = False

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.who, self.to


class Kept(Closing, Correctable, kind="kept"):
    """What a purchase was for goes on its buyer's sheet."""

    # Whether it is an armour that is only carried, since another is worn.
    is_spare: bool = False

    @property
    def adds_spare_armour(self) -> bool:
        return self.is_spare

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result | None:
        assert correction.bought is not None
        return keep(ctx, correction.bought) if ctx.action.event_as(Rolled).is_bought else None


def equipped(ctx: Context, character: Character, orders: Sequence[ThingOrder[Any]]) -> Character:
    """Return a character with some orders carried out."""
    return replace(character, sheet=equip(ctx.game, character.sheet, orders))


def put(ctx: Attempt, equipment: Equipment) -> Result:
    """Put things on one or more sheets."""
    characters, note = equipment.characters, equipment.note
    after = {character.id: equipped(ctx, character, equipment.orders) for character in characters}
    if equipment.is_secret and characters[0].owner:
        return _put_in_secret(ctx, characters, after[characters[0].id], note)

    def edit(before: Character) -> Result:
        return rewrite(ctx, before, after[before.id], note).with_event_kind(Equipped)

    # Whoever already has it all is left out, unless that is everyone, which is refused.
    lacking = [character for character in characters if after[character.id] != character]
    return edit_each(ctx, lacking or characters, edit, GroupEquipped)


def _put_in_secret(
    ctx: Attempt, characters: list[Character], after: Character, note: str
) -> Result:
    """Put things on one player's sheet, and mark those that are new to it as secret."""
    before, *others = characters
    if others:
        raise Refusal("secret-gift-for-one")
    had = {key(belonging.name) for belonging in belongings(ctx, before) if belonging.thing.count}
    new = {key(belonging.name) for belonging in belongings(ctx, after)} - had
    new = {name for name in new if not stacks.is_money(name)}
    if new:
        # What is in hand shows at the next attack.
        after = replace(after, sheet=ctx.game.still_equipped(after.sheet, before.sheet))
    result = rewrite(ctx, before, after.with_secret_things(*sorted(new)), note).with_event_kind(
        Equipped
    )
    return replace(result, secrecy=Secrecy.CONFIDED)


def remove(ctx: Attempt, removal: Removal) -> Result:
    """Take things, or some of a stack, off one or more sheets."""
    lots = {lot.owner.id: lot for lot in removal.lots}

    def edit(before: Character) -> Result:
        lot = lots[before.id]
        if lot.count is None:
            after = replace(before, sheet=ctx.game.unequip(before.sheet, lot.held.slot))
        else:
            after, _ = stacks.spend(ctx.game, before, lot.held.name, lot.count)
        return rewrite(ctx, before, after, removal.note).with_event_kind(Equipped)

    return edit_each(ctx, [lot.owner for lot in removal.lots], edit, GroupEquipped)


def give(ctx: Attempt, gift: Gift) -> Result:
    """Move a thing, or some of a stack, from one character to another."""
    game, giver, taker = ctx.game, gift.lot.owner, gift.taker
    held, count = gift.lot.held, gift.lot.count
    if not held.thing.count:
        raise stacks.shortage_refusal(giver, held.name, 0)
    if not held.thing.is_carried or giver.id == taker.id or count == 0:
        raise Refusal("not-given", thing=held.name)
    thing = replace(held.thing, count=count or 1)
    poorer = gifts.part_with(ctx, giver, held, thing.count)
    richer = gifts.receive(ctx, taker, thing, is_secret=giver.has_secret_thing(held.name))
    taken = stacks.find(game, richer.sheet, thing.label)
    is_spare = (
        taken is not None and not thing.is_weapon and taken.name in game.sheathed(richer.sheet)
    )
    event = Given(
        who=giver.who, to=taker.who, thing=held.name, count=thing.count, is_spare=is_spare
    )
    # An NPC's things are the GM's secret until one passes to a player, or from one.
    secrecy = Secrecy.OPEN if giver.owner or taker.owner else secrecy_of_sheet(giver)
    if giver.has_secret_thing(held.name):
        secrecy, richer = Secrecy.CONFIDED, richer.with_secret_things(held.name)
    return Result(ctx.table.with_characters(poorer, richer), event, secrecy)


def buyer_of(ctx: Context) -> Character:
    """Return who may now keep what the context's purchase was for, or refuse a stale button."""
    rolled = ctx.action.event_as(Rolled)
    if not (rolled.who and rolled.is_bought and rolled.comment) or rolled.is_final:
        raise Refusal("button-stale")
    return ctx.controlled_character(rolled.who)


def keep(ctx: Attempt, orders: Sequence[ThingOrder[Any]]) -> Result:
    """Put what a rolled purchase was for on its buyer's sheet."""
    buyer = buyer_of(ctx)
    after = stacks.receive_things(ctx.game, buyer, equipped(ctx, buyer, orders).sheet)
    is_spare = len(ctx.game.sheathed(after.sheet)) > len(ctx.game.sheathed(buyer.sheet))
    event = Kept(who=buyer.who, is_spare=is_spare)
    return Result(ctx.table.with_characters(after), event, amends=ctx.action)


def belongings(ctx: Context, character: Character) -> list[Belonging]:
    return list(ctx.game.belongings(character.sheet))


def matching(held: list[Belonging], text: str) -> list[Belonging]:
    """Return the belongings that a text names best: exactly or, at worst, by a word's start."""
    wanted = key(text)
    return (
        [belonging for belonging in held if wanted == key(belonging.name)]
        or [belonging for belonging in held if wanted == belonging.slot]
        or [belonging for belonging in held if is_same(wanted, belonging.name)]
        or [belonging for belonging in held if wanted in belonging.aliases]
        or [belonging for belonging in held if f" {wanted}" in f" {key(belonging.name)}"]
    )


def called(belonging: Belonging, held: list[Belonging]) -> str:
    """Return what to type for one belonging alone, since an item and a spell may share a name."""
    return belonging.name if len(matching(held, belonging.name)) == 1 else belonging.slot
