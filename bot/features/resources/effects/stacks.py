"""Find, spend and add to the things that a sheet counts: potions, money, bullets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.core.context import Attempt
from bot.core.equipping import take
from bot.core.games import AnyGame
from bot.core.library_copies import find_thing
from bot.core.stored import Sheet
from bot.core.table import Character, Who
from bot.core.things import Belonging, checked_count
from bot.core.view import View
from bot.text.line import key
from bot.text.names import is_same
from bot.text.words import word_set
from mechanics.effects import Restock
from mechanics.refusal import Refusal
from mechanics.things import Thing


@dataclass(frozen=True, slots=True)
class Stock:
    """How many of a thing there were before an action, and after it."""

    name: str
    before: int
    after: int


def visible_stock(view: View, owner: Who | None, stock: Stock | None) -> Stock | None:
    """Return a stock, or None if the viewer may not know that count."""
    is_visible = owner and view.can_see_sheet(owner) and not view.hides_totals(owner)
    return stock if is_visible else None


def find(game: AnyGame, sheet: Sheet, name: str) -> Belonging | None:
    """Return the carried thing of that name or, failing that, one that has it as an alias."""
    carried = [belonging for belonging in game.belongings(sheet) if belonging.thing.is_carried]
    named = [belonging for belonging in carried if is_same(belonging.name, name)]
    return next(iter(named or [each for each in carried if key(name) in each.aliases]), None)


def restock(ctx: Attempt, sheet: Sheet, order: Restock) -> tuple[Sheet, Stock]:
    """Change a stack by an effect's amount, stopping at 0. Return the sheet and the change.

    A stack that runs out stays on the sheet, and so remembers its effect. A new one is a copy of
    the library's thing of that name, if it has one.
    """
    if held := find(ctx.game, sheet, order.name):
        thing = held.thing
    else:
        copy = find_thing(ctx.game, order.name)
        new = copy if copy and copy.is_carried else ctx.game.plain_thing(order.name)
        thing = replace(new, count=0)

    count = checked_count(max(0, order.points if order.is_target else thing.count + order.points))
    if count != thing.count:
        sheet = ctx.game.put(sheet, replace(thing, count=count))
    return sheet, Stock(held.name if held else order.name, thing.count, count)


def spend(
    game: AnyGame, owner: Character, name: str, count: int, up_to: int = 0
) -> tuple[Character, Stock]:
    """Take `count` of a thing, or as many as `up_to` if they are there. Refuse if it has fewer.

    Return the owner afterwards, and the change.
    """
    held = find(game, owner.sheet, name)
    if held is None:
        raise shortage_refusal(owner, name, 0)
    had = held.thing.count
    if had < count:
        raise shortage_refusal(owner, held.name, had)

    left = max(0, had - max(count, up_to))
    sheet = game.put(owner.sheet, replace(held.thing, count=left))
    return replace(owner, sheet=sheet), Stock(held.name, had, left)


def is_money(name: str) -> bool:
    """Return whether a name is that of a usual currency, which is never a secret thing."""
    return key(name) in word_set("thing.money")


def shortage_refusal(owner: Character, thing: str, count: int) -> Refusal:
    """Return the refusal for needing more of a thing than the `count` that its owner has."""
    return Refusal("stack-short", name=owner.name, thing=thing, count=count)


def not_held_refusal(owner: Character, held: Iterable[Belonging]) -> Refusal:
    """Return the refusal for naming a thing that a character lacks. It lists what they have."""
    names = [belonging.name for belonging in held if belonging.thing.count]
    return Refusal("gear-not-held" if names else "gear-none", name=owner.name, all=names)


def receive_things(game: AnyGame, owner: Character, sheet: Sheet) -> Character:
    """Return a character with the sheet that a gift or a find leaves them.

    The new things are carried, not put on. Refuse if they would push something off the sheet.
    """
    had = _names_held(game, owner.sheet)
    has = _names_held(game, sheet)
    if had - has and has - had:
        raise Refusal("no-room-for-gift", name=owner.name, thing=min(has - had))
    return replace(owner, sheet=game.still_equipped(sheet, owner.sheet))


def _names_held(game: AnyGame, sheet: Sheet) -> set[str]:
    return {belonging.name for belonging in game.belongings(sheet) if belonging.thing.count}


def add_things(game: AnyGame, sheet: Sheet, name: str, count: int, copy: Thing | None) -> Sheet:
    """Return a sheet with more of the library's `copy` of a thing, or of a plain one."""
    if copy:
        return take(game, sheet, copy, count)
    held = find(game, sheet, name)
    thing = held.thing if held else replace(game.plain_thing(name), count=0)
    more: Sheet = game.put(sheet, replace(thing, count=checked_count(thing.count + count)))
    return more
