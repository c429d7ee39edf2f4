"""Read `/comprar`: a ware at its price or, in a game that has them, a purchase that is rolled."""

from bot.core import names
from bot.core.context import Context
from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, find
from bot.core.library_copies import library_thing
from bot.core.orders import RollOrder
from bot.core.registry import part_of
from bot.features.inventory.shop.play import Purchase, RolledPurchase
from bot.grammar.grammar import Grammar
from bot.grammar.reader import read
from bot.grammar.terms import Reading
from bot.reading.asking import ask_about, refuse_slots
from bot.reading.near_entries import likely, without_article
from bot.reading.purchases import PURCHASE, RolledPurchases
from bot.reading.things import count_of, names_for
from mechanics.refusal import Fix, Refusal
from mechanics.things import Thing


def grammar_of(game: AnyGame) -> Grammar:
    """Return the grammar of `/comprar` in a game."""
    return _rolled_purchases(game).grammar if game.rolls_to_buy else PURCHASE


def _rolled_purchases(game: AnyGame) -> RolledPurchases:
    found: RolledPurchases = part_of(game.rules.kind, "reading.purchases")
    return found


def purchase(ctx: Context, text: str, acting_as: str | None) -> Purchase | RolledPurchase:
    """Return what a line of `/comprar` orders."""
    game = ctx.game
    buyer = names.find_own(ctx, acting_as)
    reading = read(text, grammar_of(game), names=names_for(game))
    name = reading.value("name", "")
    entry = find(game.library, Shelf.THING, name)
    entry = entry or find(game.library, Shelf.THING, without_article(name))

    if entry and entry.price and entry.price.money and "difficulty" not in reading:
        refuse_slots(reading, ["mode", "die", "bonus", "luck"])
        thing = library_thing(entry, game)
        return Purchase(buyer, entry, thing, _count_lots(reading, entry, thing), reading.comment)
    if game.rolls_to_buy:
        return RolledPurchase(buyer, _roll_order(game, reading, entry))
    if entry:
        raise Refusal("not-for-sale", name=entry.name)
    raise Refusal("no-such-ware", text=name, fixes=_likely_wares(game, reading))


def _count_lots(reading: Reading, entry: Definition, thing: Thing) -> int:
    """Return how many times the price is paid. A line's count is always of single things."""
    lot = thing.count or 1
    count = count_of(reading)
    lots, spare = divmod(lot if count is None else count, lot)
    if spare or not lots or (lots > 1 and not thing.is_carried):
        nearest = [max(lots, 1), lots + 1] if thing.is_carried else [1]
        fixes = [f"{entry.name} x{each * lot}" for each in nearest]
        raise Refusal("sold-in-lots", count=lot, fixes=fixes)
    return lots


def _roll_order(game: AnyGame, reading: Reading, entry: Definition | None) -> RollOrder:
    """Return a purchase's roll. A ware has its listed difficulty, unless another is typed."""
    name, luck = reading.one("name"), reading.one("luck")
    if name and luck and name.end == luck.start and reading.terms[0].slot == "difficulty":
        # In `dif 6 me siento afortunado`, the last word may only end a sentence.
        raise ask_about(reading, luck, "term-or-comment", [f", {reading.text(luck)}"])

    difficulty = reading.value("difficulty")
    bought = " ".join(map(reading.text, reading.all("leading-count", "name", "count")))
    if entry and entry.price and not entry.price.money:
        if count_of(reading) in (None, 1, library_thing(entry, game).count):
            bought = entry.name
            difficulty = reading.value("difficulty", entry.price.points)
        elif difficulty is None:
            raise Refusal("listed-for-one", name=entry.name, fixes=[entry.name])
    if difficulty is None:
        raise Refusal("purchase-needs-difficulty", fixes=_likely_wares(game, reading))
    comment = " · ".join(filter(None, [bought, reading.comment]))
    return _rolled_purchases(game).order(reading, difficulty, comment)


def _likely_wares(game: AnyGame, reading: Reading) -> list[Fix]:
    """Return the lines that buy what a name may stand for."""
    return [
        Fix(reading.replacing(term, name), "spelling", name)
        for term in reading.all("name")
        for name in likely(game.library, [Shelf.THING], term.value)
    ]
