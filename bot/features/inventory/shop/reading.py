"""Read `/comprar`: a ware at its price or, in a game that has them, a purchase that is rolled."""

from bot.core import names
from bot.core.context import Context
from bot.core.games import AnyGame
from bot.core.library import Definition
from bot.core.orders import RollOrder
from bot.core.registry import part_of
from bot.features.inventory.shop.play import Purchase, RolledPurchase
from bot.grammar.grammar import Grammar
from bot.grammar.reader import read
from bot.grammar.terms import Reading
from bot.reading.purchases import PURCHASE, RolledPurchases, likely_wares, ware_of
from bot.reading.things import count_of, library_thing, names_for
from mechanics.refusal import Fix, Refusal
from mechanics.things import Thing


def grammar_of(game: AnyGame) -> Grammar:
    """Return the grammar of `/comprar` in a game."""
    return _rolled(game).grammar if game.rolls_to_buy else PURCHASE


def _rolled(game: AnyGame) -> RolledPurchases:
    found: RolledPurchases = part_of(game.rules.kind, "reading.purchases")
    return found


def purchase(ctx: Context, text: str, acting_as: str | None) -> Purchase | RolledPurchase:
    """Return what a line of `/comprar` orders."""
    buyer, game = names.own(ctx, acting_as), ctx.game
    reading = read(text, grammar_of(game), names=names_for(game))
    entry = ware_of(ctx, reading)
    if entry and entry.price and entry.price.money and "difficulty" not in reading:
        thing = library_thing(entry, game)
        return Purchase(buyer, entry, thing, _lots(reading, entry, thing), reading.comment)
    if game.rolls_to_buy:
        return RolledPurchase(buyer, _roll_order(ctx, reading, entry))
    if entry:
        raise Refusal("not-for-sale", name=entry.name)
    raise Refusal("no-such-ware", text=reading.value("name"), fixes=likely_wares(ctx, reading))


def _lots(reading: Reading, entry: Definition, thing: Thing) -> int:
    """Return how many times the price is paid. A count is always of single things."""
    if roll := reading.all("mode", "die", "bonus", "luck"):
        fixes = [Fix(reading.line.commenting(roll[0].start, roll[-1].end), "comment")]
        raise Refusal("buy-plainly", name=entry.name, fixes=fixes)
    lot, count = thing.count or 1, count_of(reading)
    lots, spare = divmod(lot if count is None else count, lot)
    if spare or not lots or (lots > 1 and not thing.is_carried):
        most = [max(lots, 1), lots + 1] if thing.is_carried else [1]
        raise Refusal("sold-in-lots", count=lot, fixes=[f"{entry.name} x{n * lot}" for n in most])
    return lots


def _roll_order(ctx: Context, reading: Reading, entry: Definition | None) -> RollOrder:
    """Return a purchase's roll. A ware has its listed difficulty, unless another is typed."""
    _check_sentence(reading)
    difficulty = reading.value("difficulty")
    bought = " ".join(map(reading.text, reading.all("leading-count", "name", "count")))
    if entry and entry.price and not entry.price.money:
        if count_of(reading) in (None, 1, library_thing(entry, ctx.game).count):
            bought = entry.name
            difficulty = entry.price.points if difficulty is None else difficulty
        elif difficulty is None:
            raise Refusal("listed-for-one", name=entry.name, fixes=[entry.name])
    if difficulty is None:
        fixes = [] if entry else likely_wares(ctx, reading)
        raise Refusal("purchase-needs-difficulty", fixes=fixes)
    comment = " · ".join(filter(None, [bought, reading.comment]))
    return _rolled(ctx.game).order(reading, difficulty, comment)


def _check_sentence(reading: Reading) -> None:
    """Ask about the last word of `dif 6 me siento afortunado`, which may only end a sentence."""
    name, luck, line = reading.one("name"), reading.one("luck"), reading.line
    if name and luck and reading.terms[0].slot == "difficulty" and name.end == luck.start:
        text = reading.text(luck)
        spent = line.edited([((name.start, name.start), text), (luck.span, "")])
        comment = line.commenting(name.start, len(line.tokens))
        fixes = [Fix(spent, "with", text), Fix(comment, "comment")]
        raise Refusal("term-or-comment", text=text, fixes=fixes)
