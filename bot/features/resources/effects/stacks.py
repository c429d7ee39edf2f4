"""Things that are counted: potions, money, bullets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.core.equipping import take
from bot.core.games import AnyGame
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
    name: str
    before: int
    after: int


def stock_seen(view: View, who: Who | None, stock: Stock | None) -> Stock | None:
    return stock if who and stock and view.can_see_total(who, stock.name) else None


def find(game: AnyGame, sheet: Sheet, name: str) -> Belonging | None:
    carried = [each for each in game.belongings(sheet) if each.thing.is_carried]
    named = [each for each in carried if is_same(each.name, name)]
    return next(iter(named or [each for each in carried if key(name) in each.aliases]), None)


def restocked(
    game: AnyGame, sheet: Sheet, order: Restock, copy: Thing | None
) -> tuple[Sheet, Stock]:
    """It takes what there is. A stack that runs out stays, and so remembers its effect.

    A new stack is of the library's `copy`, if there is one.
    """
    held = find(game, sheet, order.name)
    new = copy if copy and copy.is_carried else game.plain_thing(order.name)
    thing = held.thing if held else replace(new, count=0)
    count = checked_count(max(0, order.points + (0 if order.is_target else thing.count)))
    stock = Stock(held.name if held else order.name, thing.count, count)
    return sheet if count == thing.count else game.put(sheet, replace(thing, count=count)), stock


def spend(game: AnyGame, owner: Character, name: str, count: int) -> tuple[Character, Stock]:
    """All of them must be there."""
    held = find(game, owner.sheet, name)
    if held is None or held.thing.count < count:
        raise short(owner, held.name if held else name, held.thing.count if held else 0)
    left = replace(held.thing, count=held.thing.count - count)
    stock = Stock(held.name, held.thing.count, left.count)
    return replace(owner, sheet=game.put(owner.sheet, left)), stock


def draw_on(
    game: AnyGame, owner: Character, name: str | None, most: int
) -> tuple[Character, Stock | None]:
    """As many as are left, up to `most`, but at least one."""
    if name is None:
        return owner, None
    held = find(game, owner.sheet, name)
    return spend(game, owner, name, max(1, min(most, held.thing.count if held else 0)))


def is_money(name: str) -> bool:
    """Say whether a name is that of a usual money, which is never a secret thing."""
    return key(name) in word_set("thing.money")


def short(owner: Character, thing: str, count: int) -> Refusal:
    return Refusal("stack-short", name=owner.name, thing=thing, count=count)


def not_held(owner: Character, held: Iterable[Belonging]) -> Refusal:
    names = [each.name for each in held if each.thing.count]
    return Refusal("gear-not-held" if names else "gear-none", name=owner.name, all=names)


def received(game: AnyGame, owner: Character, sheet: Sheet) -> Character:
    """What is given or found is carried. It never pushes anything off a sheet."""
    had, has = ({b.name for b in game.belongings(s) if b.thing.count} for s in (owner.sheet, sheet))
    for new in sorted(has - had) if had - has else ():
        raise Refusal("no-room-for-gift", name=owner.name, thing=new)
    return replace(owner, sheet=game.still_equipped(sheet, owner.sheet))


def acquired(game: AnyGame, sheet: Sheet, name: str, count: int, copy: Thing | None) -> Sheet:
    """With so many more of the library's `copy` of a thing or, if there is none, of a plain one."""
    if copy:
        return take(game, sheet, copy, count)
    held = find(game, sheet, name)
    thing = held.thing if held else replace(game.plain_thing(name), count=0)
    more: Sheet = game.put(sheet, replace(thing, count=checked_count(thing.count + count)))
    return more
