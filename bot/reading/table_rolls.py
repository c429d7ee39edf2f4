"""Read the line that rolls a random table, and find the loot and the NPCs of its result."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from bot.core.context import Context
from bot.core.games import AnyGame
from bot.core.library import Definition, Library, Shelf, find, shelved
from bot.core.table_rolls import Find, TableOrder
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import HOLES, Known
from bot.grammar.reader import best_match, exact_match, reading_of
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import DICE, Line
from bot.grammar.vocabulary import Names, Vocabulary, listed_words
from bot.reading.near_entries import likely, resembling
from bot.reading.rolls import SECRET
from bot.reading.things import library_thing
from bot.text.line import PREVIEW_MARK, SPOILER, fold
from bot.text.words import codes, phrases, word_set
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Fix, Refusal

TABLE_ROLL = Grammar(
    "table-roll",
    [Slot("table.rolled", name="table", subject=True), SECRET],
    holes={"table": Known("table")},
    is_action=True,
)
_LOOT = Grammar(
    "loot", [Slot("table.loot", subject=True)], holes=HOLES | {"found": Known("found")}, joints=()
)
_MOST_NPCS = 999


def starts_table(text: str) -> bool:
    """Say whether a line begins with the words for a table."""
    begun = fold(text.lstrip()[:MAX_LENGTH]).replace(":", " ") + " "
    return any(begun.startswith(f"{each} ") for each in word_set("table.opening"))


def table_names(ctx: Context) -> Names:
    """Return the vocabulary of the tables that the actor may roll."""

    def entries() -> Iterator[tuple[str, str]]:
        for entry in shelved(ctx.table.library, Shelf.TABLE) if ctx.is_gm else ():
            yield entry.name, entry.name

    return {"table": Vocabulary(entries)}


def read_table_roll(ctx: Context, text: str, is_secret: bool = False) -> Reading | None:
    """Return the reading of a line that names a table, or None for one like `tabla de surf agi`."""
    if not starts_table(text):
        return None
    match = best_match(text, TABLE_ROLL, names=table_names(ctx))
    has_dice = any(token.kind == DICE for token in match.scan.line.tokens[match.stretch.end :])
    if not match.whole or match.stretch.start or has_dice:
        return None
    reading = reading_of(match, given=[SECRET.name] if is_secret else [])
    # The «raor» of `tabla Botín raor` may be a slip in another table's name.
    longer = f"{reading.value('table')} {reading.comment}"
    if reading.unread and resembling(ctx.table.library, [Shelf.TABLE], longer):
        raise unknown_table(ctx, text)
    return reading


def table_order(ctx: Context, reading: Reading, is_secret: bool = False) -> TableOrder:
    """Return the order that a reading of `TABLE_ROLL` gives, whether typed now or stored."""
    ctx.require_gm()
    entry = find(ctx.table.library, Shelf.TABLE, reading.value("table"))
    if entry is None:
        raise Refusal("no-such-table", text=reading.value("table"))
    game = ctx.game
    return TableOrder(
        entry,
        reading.comment,
        is_secret or SECRET.name in reading,
        loot_in=lambda text: loot_in(game, text),
        npcs_in=lambda text: tuple(npcs_in(game.library, text)),
    )


def unknown_table(ctx: Context, text: str) -> Refusal:
    """Return the refusal of a table's line that names no table, with the likely ones."""
    ctx.require_gm()
    line = Line.of(text)
    start = max(end for _, end in listed_words("table.opening").find(line.tokens, 0))
    # The name ends where the line asks for secrecy, which a fix must keep.
    end = min([t.start for t in best_match(line, TABLE_ROLL).terms], default=len(line.tokens))
    wanted = line.text(start, end).strip(": ")
    if not wanted:
        return Refusal("table-unnamed")
    names = likely(ctx.table.library, [Shelf.TABLE], wanted)
    fixes = [Fix(line.replacing(start, end, name), "spelling", name) for name in names]
    return Refusal("no-such-table", text=wanted, fixes=fixes)


def loot_in(game: AnyGame, text: str) -> tuple[Find, ...]:
    """Return the things of a result that only lists them, as in `Un cofre: 2 Pociones y 5 gil`."""
    *leads, listed = text.split(": ")
    if not word_set("table.finding").issuperset(map(fold, leads)) or SPOILER.search(listed):
        return ()
    things = {entry.name: entry for entry in shelved(game.library, Shelf.THING)}
    coins = {e.price.money for e in things.values() if e.price and e.price.money}
    names = {"found": Vocabulary.of([*things, *sorted(coins - things.keys())])}
    found = []
    for part in _listed_parts(listed.rstrip(".")):
        with suppress(Refusal):
            if match := exact_match(Line.of(part), _LOOT, names=names):
                found.append(match.terms[0])
                continue
        return ()
    if any(term.code == "one" and term["found"] not in things for term in found):
        return ()
    finds = [Find(term["found"], _count(game, term, things)) for term in found]
    return tuple(each for each in finds if each.count)


def _listed_parts(text: str) -> list[str]:
    for separator in (*phrases("common.separators"), "+"):
        text = text.replace(f" {separator} " if separator.isalpha() else f"{separator} ", "\n")
    return text.split("\n")


def _count(game: AnyGame, term: Term, things: Mapping[str, Definition]) -> int:
    if term.code == "one":
        return library_thing(things[term["found"]], game).count
    count = term.values.get("count", 1)
    return count if isinstance(count, int) else 0


def npcs_in(library: Library, text: str) -> Iterator[Find]:
    """Yield the library's NPCs wherever a result names one, each with the number before it."""
    npcs = Vocabulary.of([entry.name for entry in shelved(library, Shelf.NPC)])
    tokens = Line.of(text[:MAX_LENGTH].replace("#", " ").replace(PREVIEW_MARK, " ")).tokens
    at = 0
    while at < len(tokens):
        found = npcs.find(tokens, at)
        before = tokens[at - 1].text if at else ""
        digits = codes("common.numbers").get(before, before)
        count = int(digits) if digits.isascii() and digits.isdigit() else 1
        if found and count:
            yield Find(str(found[0][0]), count if count <= _MOST_NPCS else 1)
        at = found[0][1] if found else at + 1
