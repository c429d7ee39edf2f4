"""Read `/equipo`: the things to put on a sheet, and the one to take off it or to hand over."""

from functools import cache

from bot.core import names
from bot.core.context import Context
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
from bot.reading.rolls import SECRET
from bot.reading.targets import SPARED, TARGET_HOLES, listed, target_names, targets_of
from bot.reading.thing_names import ThingName, is_settled, quoted
from bot.reading.things import (
    THING_HOLES,
    Order,
    bought_orders,
    count_of,
    dialect,
    name_term,
    names_for,
    thing_orders,
    without_article,
)
from bot.text.words import phrases
from mechanics.refusal import Fix, Refusal

_TARGETS = (Slot("gear.target"), SPARED[0])
_PUBLIC = Slot("gear.public", refused=True)

# One thing that a sheet has. Part of its name will do.
HELD = Grammar(
    "gear.held",
    [
        Slot("gear.all", opens=True, rivals=("leading-count", "count"), unlisted=True),
        Slot("thing.leading-count", opens=True, rivals=("count",), unlisted=True),
        Slot("gear.ware", name="name", subject=True),
        Slot("thing.count", after="name"),
        _PUBLIC,
    ],
    holes=THING_HOLES | TARGET_HOLES | {"name": ThingName(parts_list=False)},
    missing="name-missing",
)
REMOVAL = Grammar("gear.removal", [*HELD.slots, *_TARGETS], holes=HELD.holes, missing=HELD.missing)


@cache
def equipment_grammar(game: str) -> Grammar:
    """Return the grammar of `/equipo poner` in a game."""
    return Grammar(
        f"{game}.equipment",
        [
            Slot("thing.list", subject=True),
            *_TARGETS,
            SECRET,
            Slot("gear.payment", opens=True, refused=True, local=True),
        ],
        holes=HOLES | TARGET_HOLES | {"things": dialect(game).several},
        missing="name-missing",
    )


def equipment(ctx: Context, text: str, option: str | None, is_secret: bool = False) -> Equipment:
    """Return what a line of `/equipo poner` orders. `option` lists whom it is for, if given."""
    grammar = equipment_grammar(ctx.table.rules.kind)
    reading = read(text, grammar, names=names_of(ctx, option))
    things: list[Reading] = reading.value("list")
    _check_secret(reading, things[-1])
    characters = _whom(ctx, reading, option)
    for character in characters:
        orders = thing_orders(things, ctx.game, character.sheet)
    is_secret = is_secret or "secret" in reading
    return Equipment(characters, orders, reading.comment, is_secret)


def names_of(ctx: Context, option: str | None) -> Names:
    """Return the vocabularies of a line, with the things of whomever it is likely to be about."""
    likely = listed(ctx, option) if option else ctx.played_by(ctx.actor)
    likely = [each for each in likely if ctx.controls(each)]
    vocabularies = {**target_names(ctx), **names_for(ctx.game, likely[0].sheet if likely else None)}
    targets, everyone = (
        vocabularies["target"],
        [(text, "todos") for text in phrases("gear.everyone")],
    )
    return vocabularies | {"target": Vocabulary(lambda: [*targets.entries, *everyone], False)}


def _whom(ctx: Context, reading: Reading, option: str | None) -> list[Character]:
    return controlled(ctx, targets_of(ctx, reading, option) or [names.own(ctx)])


def _check_secret(reading: Reading, last: Reading) -> None:
    """Ask about `Diario secreto`, whose last word may end its name."""
    line, name, term = reading.line, name_term(last), reading.one("secret")
    if term and term.span == (name.end, name.end + 1) and not is_settled(last, name):
        longer = quoted(line.text(name.start, term.end))
        fixes = [
            Fix(reading.replacing(name, quoted(name.value)), "secret"),
            Fix(line.replacing(name.start, term.end, longer), "publish"),
        ]
        raise Refusal("secret-or-name", text=reading.text(term), fixes=fixes)


def removal(ctx: Context, text: str, option: str | None) -> Removal:
    """Return what a line of `/equipo quitar` orders. Of a group, only those who have it lose it."""
    reading = read(text, REMOVAL, names=names_of(ctx, option))
    characters = _whom(ctx, reading, option)
    holding = [each for each in characters if _candidates(ctx, reading, each)]
    lots = [_lot(ctx, reading, each) for each in holding or characters]
    if len(characters) == 1:
        _check_counted(reading, lots[0], "drop-how-many")
    return Removal(lots, reading.comment)


def gift(ctx: Context, text: str, to: str, acting_as: str | None) -> Gift:
    """Return what a line of `/equipo dar` orders."""
    giver, taker = names.own(ctx, acting_as), names.find(ctx, to)
    reading = read(text, HELD, names=names_for(ctx.game, giver.sheet))
    lot = _lot(ctx, reading, giver)
    if giver is not taker:
        _check_counted(reading, lot, "give-how-many")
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


def _candidates(ctx: Context, reading: Reading, owner: Character) -> list[Belonging]:
    held, name = belongings(ctx, owner), reading.value("name")
    return matching(held, name) or matching(held, without_article(name))


def _lot(ctx: Context, reading: Reading, owner: Character) -> Lot:
    """Return the one thing of a character's that a line names, and how many if it says."""
    found, held = _candidates(ctx, reading, owner), belongings(ctx, owner)
    if not found:
        raise stacks.not_held(owner, held)
    if len(found) > 1:
        meant = [called(each, held) for each in found]
        fixes = [Fix(reading.replacing(name_term(reading), m), "spelling", m) for m in meant]
        raise Refusal("gear-which", fixes=fixes)
    return Lot(owner, found[0], found[0].thing.count if "all" in reading else count_of(reading))


def _check_counted(reading: Reading, lot: Lot, reason: str) -> None:
    """Ask how many, where a line names a stack and does not say."""
    if lot.count is None and lot.held.thing.count > 1:
        meant = [f"{count} {lot.held.name}" for count in (1, lot.held.thing.count)]
        fixes = [Fix(reading.replacing(name_term(reading), m), "spelling", m) for m in meant]
        raise Refusal(reason, thing=lot.held.name, fixes=fixes)
