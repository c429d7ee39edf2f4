"""Read `/vender` and `/comprar`: wares at their price or, in Sistema D6, a rolled purchase."""

from functools import partial

from bot.core.context import Context
from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, find
from bot.core.library_copies import library_thing
from bot.core.orders import RollOrder
from bot.core.purse import find_own_holder, purse_of
from bot.core.registry import part_of
from bot.core.table import PURSE, Character
from bot.features.inventory.shop.play import RolledPurchase, Trade, Ware
from bot.features.resources.effects import stacks
from bot.grammar.grammar import Grammar
from bot.grammar.reader import best_match, read, reading_of
from bot.grammar.terms import Reading
from bot.reading.asking import ask_about, refuse_slots
from bot.reading.near_entries import likely, without_article
from bot.reading.purchases import BASKET, PURCHASE, SALE, RolledPurchases
from bot.reading.things import count_of, names_for
from bot.text.names import is_same, without_number
from bot.text.words import phrases, word_set
from mechanics.refusal import Fix, Refusal, rewriting_fixes

MAX_WARES = 10


def grammar_of(game: AnyGame) -> Grammar:
    """Return the grammar of `/comprar` in a game."""
    return _rolled_purchases(game).grammar if game.rolls_to_buy else PURCHASE


def _rolled_purchases(game: AnyGame) -> RolledPurchases:
    found: RolledPurchases = part_of(game.rules.kind, "reading.purchases")
    return found


def purchase(ctx: Context, text: str, acting_as: str | None) -> Trade | RolledPurchase:
    """Return what a line of `/comprar` orders."""
    game = ctx.game
    buyer = find_own_holder(ctx, acting_as)
    match = best_match(text, BASKET, names=names_for(game))
    if len(match.terms) > 1 and "ware" in Reading(match.terms):
        return _basket(ctx, buyer, reading_of(match))

    reading = read(text, grammar_of(game), names=names_for(game))
    name = reading.value("name", "")
    entry = find(game.library, Shelf.THING, name)
    entry = entry or find(game.library, Shelf.THING, without_article(name))

    if entry and entry.price and entry.price.money and "difficulty" not in reading:
        refuse_slots(reading, ["mode", "die", "bonus", "luck"])
        _check_no_ware_is_comment(game, reading)
        ware = _ware_to_buy(game, entry, count_of(reading))
        return Trade(buyer, [ware], reading.comment)
    if game.rolls_to_buy:
        if buyer.id == PURSE:
            raise Refusal("purse-cannot-roll")
        return RolledPurchase(buyer, _roll_order(game, reading, entry))
    if entry:
        raise Refusal("not-for-sale", name=entry.name)
    raise Refusal("no-such-ware", text=name, fixes=_likely_wares(game, reading))


def _ware_to_buy(game: AnyGame, entry: Definition, count: int | None) -> Ware:
    """Return whole lots of a ware: by default, one. A line's count is always of single things."""
    thing = library_thing(entry, game)
    lot = thing.count or 1
    lots, spare = divmod(lot if count is None else count, lot)
    if spare or not lots or (lots > 1 and not thing.is_carried):
        nearest = [max(lots, 1), lots + 1] if thing.is_carried else [1]
        fixes = [f"{entry.name} x{each * lot}" for each in nearest]
        raise Refusal("sold-in-lots", count=lot, fixes=fixes)
    return Ware(entry, thing, lots * lot)


def _basket(ctx: Context, buyer: Character, reading: Reading) -> Trade:
    wares = []
    for term in reading.all("ware"):
        entry = find(ctx.game.library, Shelf.THING, term["ware"])
        if entry is None or entry.price is None:
            raise Refusal("not-for-sale", name=term["ware"])
        if not entry.price.money:
            raise Refusal("basket-rolled", name=entry.name)
        # A fix for one ware's count would drop the others.
        with rewriting_fixes(partial(reading.replacing, term)):
            wares.append(_ware_to_buy(ctx.game, entry, term.values.get("count")))
    return _trade_of(ctx, buyer, wares, reading)


def sale(ctx: Context, text: str, acting_as: str | None) -> Trade:
    """Return what a line of `/vender` orders: `Poción x2, todas las dagas`."""
    game, seller = ctx.game, find_own_holder(ctx, acting_as)
    reading = read(text, SALE, names=names_for(game, seller.sheet))
    wares = []
    for term in reading.all("ware", "every"):
        name = term["ware"]
        held = stacks.find(game, seller.sheet, name)
        if not held and any(is_same(each.name, name) for each in game.belongings(seller.sheet)):
            raise Refusal("sale-not-carried", name=name)
        entry = find(game.library, Shelf.THING, name) or _entry_of_loot(ctx, name)
        if not (entry and entry.price and entry.price.money):
            raise Refusal("sale-by-resources" if game.rolls_to_buy else "sale-unpriced", name=name)
        count = term.values.get("count", 1)
        if term.slot == "every" and held:
            count = held.thing.count or 1
        wares.append(Ware(entry, library_thing(entry, game), count, held.name if held else None))
    return _trade_of(ctx, seller, wares, reading)


def _entry_of_loot(ctx: Context, name: str) -> Definition | None:
    """Return the library's «Daga» for a «Daga de Goblin», which is named after who carried it."""
    for npc in ctx.table.characters.values():
        suffix = f" {phrases('library.of')[0]} {without_number(npc.name)}"
        if npc.owner is None and not npc.is_hidden and name.endswith(suffix):
            return find(ctx.game.library, Shelf.THING, name.removesuffix(suffix))
    return None


def _trade_of(ctx: Context, trader: Character, wares: list[Ware], reading: Reading) -> Trade:
    if len(wares) > MAX_WARES:
        raise Refusal("basket-limit", limit=MAX_WARES)
    _check_no_ware_is_comment(ctx.game, reading)
    is_through_purse = "through-purse" in reading and trader.id != PURSE
    return Trade(trader, wares, reading.comment, purse_of(ctx) if is_through_purse else None)


def _check_no_ware_is_comment(game: AnyGame, reading: Reading) -> None:
    """Ask about the «Elixir» of `Poción, Elixir`, which a list would go without."""
    if reading.unread is None:
        return
    line, (start, end) = reading.line, reading.unread
    separators = word_set("common.separators")
    first = next((at for at in range(start, end) if line.tokens[at].text not in separators), end)
    beside = line.tokens[first - 1 if first else min(end, len(line.tokens) - 1)]
    if first == end or beside.text not in separators:
        return
    is_sentence = line.tokens[first].text in word_set("characters.after-targets")
    if not (is_sentence or line.is_everyday(first, first + 1)):
        text = line.text(first, end)
        near = likely(game.library, [Shelf.THING], text)
        fixes = [Fix(line.replacing(first, end, name), "spelling", name) for name in near]
        fixes.append(Fix(line.commenting(start, end), "comment"))
        raise Refusal("ware-or-comment", text=text, fixes=fixes)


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
