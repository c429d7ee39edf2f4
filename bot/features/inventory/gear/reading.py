"""Read `/equipo`: the things to put on a sheet, and the one to take off it or to hand over."""

from dataclasses import replace
from functools import cache

from bot.core import names
from bot.core.context import Context
from bot.core.purse import find_holder, find_own_holder, is_purse_name, purse_of, purse_word
from bot.core.table import Character, sheet_of
from bot.core.things import Belonging
from bot.features.characters.sheets.groups import controlled
from bot.features.dice.rolls.play import Rolled
from bot.features.inventory.gear.play import (
    Equipment,
    Gift,
    Lot,
    Removal,
    belongings,
    called,
    matching,
)
from bot.features.resources.effects import stacks
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import HOLES
from bot.grammar.reader import read
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading.near_entries import without_article
from bot.reading.purchases import ONE_THING_HOLES, bought_orders
from bot.reading.targets import SPARED, TARGET_HOLES, read_name_list, target_names, targets_of
from bot.reading.things import (
    LEADING_COUNT,
    Order,
    count_of,
    dialect,
    name_term,
    names_for,
    thing_orders,
)
from mechanics.refusal import Fix, Refusal

_TARGETS = (Slot("gear.target"), SPARED[0])

# One thing that a sheet has. Part of its name will do.
HELD = Grammar(
    "gear.held",
    [
        Slot("gear.all", opens=True, rivals=("leading-count", "count"), unlisted=True),
        LEADING_COUNT,
        Slot("gear.ware", name="name", subject=True),
        Slot("thing.count", after="name"),
        Slot("gear.public", refused=True),
    ],
    holes=ONE_THING_HOLES | TARGET_HOLES,
    missing="name-missing",
)
REMOVAL = replace(HELD, name="gear.removal").with_slots(*_TARGETS)


@cache
def equipment_grammar(game: str) -> Grammar:
    """Return the grammar of `/equipo poner` in a game."""
    return Grammar(
        f"{game}.equipment",
        [
            Slot("thing.list", subject=True),
            *_TARGETS,
            Slot("gear.secret"),
            Slot("gear.payment", opens=True, refused=True, local=True),
        ],
        holes=HOLES | TARGET_HOLES | {"things": dialect(game).several},
        missing="name-missing",
    )


def equipment(ctx: Context, text: str, option: str | None, is_secret: bool = False) -> Equipment:
    """Return what a line of `/equipo poner` orders. `option` lists whom it is for, if given."""
    reading = read(text, equipment_grammar(ctx.table.rules.kind), names=names_of(ctx, option))
    characters = _characters_of(ctx, reading, option)
    # The orders are the same for everyone, but any one sheet may refuse them.
    for character in characters:
        orders = thing_orders(reading.value("list"), ctx.game, character.sheet)
    return Equipment(characters, orders, reading.comment, is_secret or "secret" in reading)


def removal(ctx: Context, text: str, option: str | None) -> Removal:
    """Return what a line of `/equipo quitar` orders. Of a group, only those who have it lose it."""
    reading = read(text, REMOVAL, names=names_of(ctx, option))
    characters = _characters_of(ctx, reading, option)
    holders = [each for each in characters if _candidates(ctx, reading, each)]
    lots = [_lot_of(ctx, reading, each) for each in holders or characters]
    if len(characters) == 1:
        _require_count(reading, lots[0], "drop-how-many")
    return Removal(lots, reading.comment)


def gift(ctx: Context, text: str, to: str, acting_as: str | None) -> Gift:
    """Return what a line of `/equipo dar` orders."""
    giver = find_own_holder(ctx, acting_as)
    taker = find_holder(ctx, to)
    reading = read(text, HELD, names=names_for(ctx.game, giver.sheet))
    lot = _lot_of(ctx, reading, giver)
    if giver is not taker:
        _require_count(reading, lot, "give-how-many")
    return Gift(lot, taker)


def bought(ctx: Context) -> list[Order]:
    """Return the orders that add what the context's purchase was for, which opens its comment."""
    rolled = ctx.action.event_as(Rolled)
    sheet = sheet_of(ctx.table.characters.get(rolled.who.id)) if rolled.who else None
    return bought_orders(rolled.comment.partition(" · ")[0], ctx.game, sheet)


def being_given(ctx: Context, text: str, giver: Character) -> tuple[list[Belonging], int | None]:
    """Return the things that a half-typed gift may be, and its count if it has one."""
    count, _, rest = text.strip().partition(" ")
    if count.isdecimal() and len(count) < 10:
        return matching(belongings(ctx, giver), rest), int(count)
    return matching(belongings(ctx, giver), text), None


def names_of(ctx: Context, option: str | None) -> Names:
    """Return the vocabularies of a line, with the things of whomever it is likely to be about."""
    if is_purse_name(ctx, option):
        likely = [purse_of(ctx)]
    else:
        likely = read_name_list(ctx, option) if option else ctx.played_by(ctx.actor)
    sheets = [each.sheet for each in likely if ctx.controls(each)]
    targets = target_names(ctx)["target"]
    with_purse = Vocabulary(lambda: [*targets.entries, (purse_word(), purse_word())], False)
    return {**target_names(ctx), "target": with_purse, **names_for(ctx.game, *sheets)}


def _characters_of(ctx: Context, reading: Reading, option: str | None) -> list[Character]:
    named = [option] if option else reading.value("target", [])
    if len(named) == 1 and is_purse_name(ctx, named[0]):
        return [find_own_holder(ctx, named[0])]
    return controlled(ctx, targets_of(ctx, reading, option) or [names.find_own(ctx)])


def _candidates(ctx: Context, reading: Reading, owner: Character) -> list[Belonging]:
    held = belongings(ctx, owner)
    name = reading.value("name")
    return matching(held, name) or matching(held, without_article(name))


def _lot_of(ctx: Context, reading: Reading, owner: Character) -> Lot:
    """Return the one thing of a character's that a line names, and how many if it says."""
    held = belongings(ctx, owner)
    found = _candidates(ctx, reading, owner)
    if not found:
        raise stacks.not_held_refusal(owner, held)
    if len(found) > 1:
        raise Refusal("gear-which", fixes=_renamed(reading, [called(each, held) for each in found]))
    return Lot(owner, found[0], found[0].thing.count if "all" in reading else count_of(reading))


def _require_count(reading: Reading, lot: Lot, reason: str) -> None:
    """Ask how many, where a line names a stack and does not say."""
    if lot.count is None and lot.held.thing.count > 1:
        meant = [f"{count} {lot.held.name}" for count in (1, lot.held.thing.count)]
        raise Refusal(reason, thing=lot.held.name, fixes=_renamed(reading, meant))


def _renamed(reading: Reading, meant: list[str]) -> list[Fix]:
    return [Fix(reading.replacing(name_term(reading), text), "spelling", text) for text in meant]
