"""Buying: at a price in some stack or, in a game that has them, by a roll."""

import re
from dataclasses import replace

from bot.core import copies, names
from bot.core.context import Attempt, Result
from bot.core.library import Definition, Price, Shelf, find, leading, likely
from bot.core.table import Character
from bot.core.view import View
from bot.features.effects import stacks
from bot.features.gear.play import Kept
from bot.features.sheets.play import Edited, rewrite
from bot.text.gear import counted_name
from bot.text.line import Line
from mechanics.refusal import Refusal

# After a ware's name: another ware, a price, or whom it is for.
_MORE = re.compile(r"(?: y|,| (?:a|por)(?= [0-9])| para) (?!.*\bdif)")


class Bought(Edited, kind="bought"):
    is_own_move = True

    thing: str
    count: int
    cost: Price


def buy(ctx: Attempt, text: str, acting_as: str | None) -> Result:
    buyer, line = names.own(ctx, acting_as), Line.read(text)
    name, count = counted_name(text)
    entry = find(ctx.table.library, Shelf.THING, name)
    if entry and entry.price and entry.price.money:
        return _paid(ctx, buyer, entry, count, line)
    is_listed = (
        entry and entry.price and count in (None, 1, copies.belonging(ctx.game, entry).thing.count)
    )
    count = count or next(map(int, re.findall(r" ([0-9]{1,6})$", name)), None)
    near = [] if entry else likely(ctx.table.library, [Shelf.THING], name)
    fixes = [f"{each} x{count}" if count else each for each in near]
    if not (entry or count) and (led := leading(ctx.table.library, Shelf.THING, line)):
        if _MORE.match(line.body, led[1]):
            raise Refusal("buy-plainly", name=led[0].name)
        fixes.insert(0, line.commenting(led[1], len(line.body)))
    try:
        if result := ctx.game.buy(
            ctx, buyer, line.swap(0, len(line.body), entry.name) if entry and is_listed else text
        ):
            return result
    except Refusal as refusal:
        if entry and entry.price and not is_listed and not re.search(r"\bdif", line.body):
            raise Refusal("listed-for-one", name=entry.name, fixes=[entry.name]) from None
        refusal.fixes = (*fixes, *refusal.fixes)
        raise
    if entry:
        raise Refusal("not-for-sale", name=entry.name)
    raise Refusal("no-such-ware", text=line.typed[: len(line.body)], fixes=fixes)


def _paid(
    ctx: Attempt, buyer: Character, entry: Definition, count: int | None, line: Line
) -> Result:
    """The price is for as many as the entry has, and a count is always of single things."""
    assert entry.price is not None
    game, thing = ctx.game, copies.belonging(ctx.game, entry).thing
    lot = thing.count or 1
    lots, spare = divmod(lot if count is None else count, lot)
    if spare or not lots or (lots > 1 and not thing.is_carried):
        most = [max(lots, 1), lots + 1] if thing.is_carried else [1]
        raise Refusal("sold-in-lots", count=lot, fixes=[f"{entry.name} x{n * lot}" for n in most])
    cost, money = replace(entry.price, points=entry.price.points * lots), entry.price.money or ""
    purse = stacks.find(game, buyer.sheet, money)
    if (left := purse.thing.count if purse else 0) < cost.points:
        raise Refusal("cannot-afford", name=buyer.name, price=cost.points, money=money, left=left)
    poorer = stacks.spend(game, buyer, money, cost.points)[0] if cost.points else buyer
    after = replace(poorer, sheet=copies.take(game, poorer.sheet, entry, lots * lot))
    if after == poorer:
        raise Refusal("already-owned", name=buyer.name, thing=entry.name)
    result = rewrite(ctx, buyer, after, line.note)
    return result.retold(Bought, thing=entry.name, count=lots * lot, cost=cost)


def is_kept_as_spare(view: View) -> bool:
    """Tell whether what a roll bought went on the sheet as an armour that is not worn."""
    events = [entry.event for entry in view.truth.action.current]
    return any(isinstance(each, Kept) and each.is_spare for each in events)
