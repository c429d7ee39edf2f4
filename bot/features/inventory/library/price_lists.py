"""Read a price list that has columns of its own, with one coin for all its rows."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import dropwhile, groupby

from bot.core.games import AnyGame
from bot.core.library import Definition, Price, Shelf, shelved
from bot.reading.entries import checked_entry_name, read_entry
from bot.reading.grids import Grid, is_title_of
from bot.reading.published_tables import cut_at, plain_name
from bot.reading.states import MAX_SCORE
from bot.reading.thing_names import quoted
from bot.text.line import fold
from bot.text.names import MAX_NAME
from bot.text.words import codes, phrases, spellings, word_set
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal
from mechanics.things import MAX_COUNT

# What each of our columns is matched to, and the coin.
FIELDS = ("name", "price", "notes", "coin")
# The coin of a price that is the difficulty of a roll.
DIFFICULTY = "dif"
_QUOTED_ROOM = 40
_THOUSANDS = 3

# So many of each coin. That of a bare number is empty.
Amounts = list[tuple[Fraction, str]]


@dataclass(frozen=True, slots=True)
class Ware:
    """One row of a price list, in our columns."""

    number: int
    name: str
    price: str
    notes: str
    amounts: Amounts
    # Whether it has more cells than titles, as a stray comma makes.
    is_ragged: bool


def titles_of(grid: Grid) -> list[str]:
    """Return the title of each column, or its number if it has none."""
    titles = grid.titles or [""] * len(grid.rows[0])
    return [title[:_QUOTED_ROOM] or str(at) for at, title in enumerate(titles, 1)]


def lists_in(grid: Grid) -> list[Grid]:
    """Return the lists that a grid has side by side, as under `Objeto|Precio|Objeto|Precio`."""
    # With no titles, each would be a name and a price.
    parts = cut_at(grid, range(0, grid.width, len(set(grid.titles)) or 2))
    if grid.titles:
        are_alike = grid.titles == parts[0].titles * len(parts)
    else:
        are_alike = all(map(_ends_in_prices, parts))
    return parts if are_alike else [grid]


def matched_columns(grid: Grid, chosen: Mapping[str, str]) -> dict[str, str]:
    """Return the title that each of our columns is matched to: the chosen, or one that says so."""
    titles = titles_of(grid)
    if not grid.titles and _ends_in_prices(grid):
        chosen = {"name": titles[0], "price": titles[-1], **chosen}
    matched: dict[str, str] = {}
    for field in "price", "notes", "name":
        free = [title for title in titles if title not in matched.values()]
        saying = [title for title in free if _words_of(title) & word_set(f"columns.{field}")]
        saying.sort(key=lambda title: not is_title_of(field, title))
        if field == "price":
            saying += [title for title in free if coin_family(fold(title))]
        is_chosen = chosen.get(field) in (*titles, "")
        matched[field] = chosen[field] if is_chosen else "".join(saying[:1])
    return matched


def matched_in_all(grids: Sequence[Grid], chosen: Mapping[str, str]) -> list[dict[str, str]]:
    """Return each list's matches. If some title their names, the others have them first."""
    matches = [matched_columns(grid, chosen) for grid in grids]
    if any(matched["name"] for matched in matches):
        for grid, matched in zip(grids, matches, strict=True):
            first = titles_of(grid)[0]
            if not matched["name"] and first != matched["price"]:
                matched["name"] = first
    return matches


def _ends_in_prices(grid: Grid) -> bool:
    """Say whether most rows of a grid have their own name, and end in a number or known coins."""
    prices = [parse_amounts(row[-1]) for row in grid.rows]
    count = sum(amounts[0][1] in {"", *_known_coins()} for amounts in prices if amounts)
    names = {name for name in grid.first_cells if name[:1].isalpha()}
    return 2 * min(count, len(names)) > len(grid.rows)


@cache
def _known_coins() -> frozenset[str]:
    return word_set("columns.usual-coins").union(codes("columns.coins"))


def _words_of(title: str) -> set[str]:
    """Return a title's words, folded: `costGp` and `Coste (mo)` have two each."""
    spaced = ""
    for letter in title:
        if letter.isupper() and spaced[-1:].islower():
            spaced += " "
        spaced += letter if letter.isalpha() else " "
    return set(fold(spaced).split())


def coin_family(coin: str) -> list[str]:
    """Return the coins that one is changed into, each worth ten of the next, if it has any."""
    return spellings("columns.coins").get(codes("columns.coins").get(coin, ""), [])


def wares_of(grid: Grid, matched: Mapping[str, str]) -> Iterator[Ware]:
    """Yield a list's rows. Where each coin has a column, as `po` and `pp`, they add up."""
    titles = titles_of(grid)
    family = coin_family(fold(matched["price"]))
    price_titles = [title for title in titles if fold(title) in family] or [matched["price"]]
    title_coin = min(_words_of(matched["price"]) & _known_coins(), default="")
    coin_title = _coin_column(grid)

    for number, row in enumerate(grid.rows, 1):
        cells = dict(zip(titles, row, strict=False))
        filled = [title for title in price_titles if cells.get(title, "").strip("-–— ")]
        price = " ".join(f"{cells[each]} {each}" if family else cells[each] for each in filled)
        if price[-1:].isdigit():
            price = f"{price} {cells.get(coin_title, '')}".strip()
        amounts = [(amount, coin or title_coin) for amount, coin in parse_amounts(price)]
        name, notes = cells.get(matched["name"], ""), cells.get(matched["notes"], "")
        if len(name) > MAX_NAME and name.endswith(")"):
            # What does not fit in its name describes it.
            name, _, aside = name.partition("(")
            notes = f"({aside} {notes}".strip()
        yield Ware(number, name, price, notes, amounts, any(row[len(titles) :]))


def _coin_column(grid: Grid) -> str:
    """Return the title of the column that gives each row's coin, if there is one."""
    for at, title in enumerate(titles_of(grid)):
        coins = sum(fold(cell) in _known_coins() for cell in grid.column(at))
        if 2 * coins > len(grid.rows) or is_title_of("coin", title):
            return title
    return ""


def parse_amounts(cell: str) -> Amounts:
    """Return what a price adds up, or nothing if it is none: `2 po 5 pp` gives two amounts."""
    runs = groupby(cell[:MAX_NAME].lower(), lambda letter: letter in "0123456789.,")
    parts = ["".join(run).strip(" ()").rstrip(".,") for _, run in runs]
    numbers = [_parse_number(part) for part in parts if part[-1:].isdigit()]
    coins = [_coin_of(part) for part in parts if part and not part[-1].isdigit()]
    if len(numbers) == 1 and not coins:
        coins = [""]
    if len(numbers) != len(coins) or len(cell) > MAX_NAME:
        return []
    # Only coins that change into each other add up. `1d6 po` has no coin «d».
    if len(coins) > 1 and not set(coins).issubset(coin_family(coins[0])):
        return []
    amounts = [(n, coin) for n, coin in zip(numbers, coins, strict=True) if n is not None]
    are_coins = all(coin in ("", "$", "€", "£") or _is_coin_name(coin) for coin in coins)
    return amounts if are_coins and len(amounts) == len(set(coins)) == len(coins) else []


def _coin_of(text: str) -> str:
    """Return the coin that follows an amount: `oro` for `de oro y`."""
    coin = text.removesuffix(" y")
    first, _, rest = coin.partition(" ")
    return rest if rest and first in word_set("library.of") else coin


def _is_coin_name(text: str) -> bool:
    """Say whether a text is one word, or three as in `piezas de oro`."""
    words = text.split()
    is_long = len(words) == 3 and words[1] in word_set("library.of")
    return all(map(str.isalpha, words)) and (len(words) == 1 or is_long)


def _parse_number(text: str) -> Fraction | None:
    """Return 1500 for `1,500` and for `1.500`, a half for `0,5`, or None for `1,2,3`."""
    first, *groups = text.replace(",", ".").split(".")
    if not all(each.isdecimal() for each in [first or "0", *groups]):
        return None
    decimals = "0"
    is_whole = first.strip("0") and len(first) <= _THOUSANDS and not ("," in text and "." in text)
    if groups and not (is_whole and len(groups[-1]) == _THOUSANDS):
        decimals = groups.pop()
    if any(len(group) != _THOUSANDS for group in groups):
        return None
    return Fraction(f"{first or 0}{''.join(groups)}.{decimals}")


def coins_in(wares: Sequence[Ware]) -> list[str]:
    """Return the coins of a list, the commonest first."""
    counts = Counter(coin for ware in wares for _, coin in ware.amounts)
    return list(dict(counts.most_common()))


def own_coin(wares: Sequence[Ware]) -> str:
    """Return the list's own coin, if it names one: the largest in which no price has a fraction."""
    main = "".join(coins_in(wares)[:1])
    family = coin_family(main)
    amounts = [each for ware in wares for each in ware.amounts if each[1] in family]
    for coin in dropwhile(lambda each: each != main, family):
        if all((amount * _rate(other, coin)).denominator == 1 for amount, other in amounts):
            return coin
    return main if _is_coin_name(main) else ""


def offered_coins(game: AnyGame, wares: Sequence[Ware]) -> list[str]:
    """Return the coins to choose among: the list's own, the library's, and the usual ones."""
    own = [each for coin in coins_in(wares) for each in coin_family(coin) or [coin]]
    prices = [entry.price for entry in shelved(game.library, Shelf.THING)]
    held = [price.money for price in prices if price and price.money]
    rolled = [DIFFICULTY] if game.rolls_to_buy else []
    coins = [*own[:1], *rolled, *own, *held, *phrases("columns.usual-coins")]
    return list(dict.fromkeys(filter(_is_coin_name, coins)))


def _rate(coin: str, into: str) -> Fraction:
    """Return what a coin is worth in another, or 0 if nothing says."""
    family = coin_family(coin)
    if into in family:
        return Fraction(10) ** (family.index(into) - family.index(coin))
    return Fraction(coin == into)


def ware_entry(game: AnyGame, ware: Ware, main: str, coin: str) -> Definition:
    """Return a row's entry. A thing that the library has keeps all that it does.

    `main` is the list's commonest coin, which just takes the name of `coin` unless it has a rate.
    """
    if ware.is_ragged:
        raise Refusal("ware-ragged")
    if is_title_of("total", ware.name.strip(" :")):
        raise Refusal("ware-total")
    if not ware.amounts:
        raise Refusal("ware-price" if ware.price else "ware-no-price", text=ware.price[:MAX_NAME])
    unit = coin if _rate(main, coin) else main
    total = Fraction()
    for amount, other in ware.amounts:
        rate = _rate(other, unit) or _rate(other, coin)
        if not rate:
            raise Refusal("ware-coin", text=ware.price, coin=coin)
        total += amount * rate
    if total.denominator != 1:
        raise Refusal("ware-fraction", text=ware.price, coin=coin)
    if total > (most := MAX_SCORE if coin == DIFFICULTY else MAX_COUNT):
        raise Refusal("number-too-big", limit=most)

    name = checked_entry_name(plain_name(ware.name))
    entry = game.library.get(Definition(Shelf.THING, name).slot)
    entry = entry or read_entry(game, Shelf.THING, quoted(name))
    notes = ware.notes if len(ware.notes) <= MAX_LENGTH else f"{ware.notes[: MAX_LENGTH - 1]}…"
    price = Price(int(total), None if coin == DIFFICULTY else coin)
    return replace(entry, price=price, notes=notes or entry.notes)
