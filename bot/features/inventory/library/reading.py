"""Read the lines of `/biblioteca`: a shelf's word, and then an entry or its name."""

from bot.core import library
from bot.core.context import Context
from bot.core.library import Definition, Shelf
from bot.grammar.spelling import near_spellings
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Vocabulary
from bot.reading.entries import read_entry
from bot.reading.near_entries import likely
from bot.reading.random_tables import split_note, split_table
from bot.reading.shelves import shelves_of
from bot.text.line import key, tidy
from bot.text.words import codes, phrases, word_set
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Fix, Refusal, mending

_KINDS_OF_THING = Vocabulary(lambda: [(k, k) for k in phrases("library.kinds-of-thing")], False)


def shelves(ctx: Context) -> list[Shelf]:
    """Return the shelves that the actor may look at."""
    return [each for each in shelves_of(ctx.game) if ctx.is_gm or not each.is_secret]


def split_shelf(text: str) -> tuple[Shelf | None, str]:
    """Return the shelf that a text begins with, if any, and the rest of it."""
    word, rest = _first_word(text)
    shelf = codes("library.shelf").get(word)
    return (Shelf(shelf), rest) if shelf else (None, text)


def _first_word(text: str) -> tuple[str, str]:
    """Return a text's first word, folded, and what follows it and its colon."""
    text = text.lstrip()
    word = next(iter(text[:MAX_LENGTH].replace(":", " ").split()), "")
    return key(word), text[len(word) :].lstrip().removeprefix(":").lstrip()


def typed(ctx: Context, text: str) -> Definition:
    """Return the entry that a line saves. What it leaves unsaid stays as the library has it."""
    ctx.require_gm()
    shelf, rest = split_shelf(text)
    if shelf is None:
        shelf, rest = Shelf.THING, _thing_by_its_kind(ctx, text)
    if shelf is Shelf.TABLE and split_note(split_table(rest)[1])[1]:
        raise Refusal("table-description")
    with mending(lambda fix: f"{shelf} {fix}"):
        read = read_entry(ctx.game, shelf, rest)
    return read.over(ctx.table.library.get(read.entry.slot))


def _thing_by_its_kind(ctx: Context, text: str) -> str:
    """Return the thing of a line like `arma Maza 2d`, or ask which shelf the line is for."""
    line = Line.of(text[:MAX_LENGTH])
    word, rest = _first_word(text)
    if line.tokens and _KINDS_OF_THING.find(line.tokens, 0):
        return text
    if word in word_set("library.weapon"):
        return rest
    fixes = [Fix(f"{each} {rest}", "spelling", each) for each in near_spellings(word, Shelf)]
    usual = (Shelf.THING, Shelf.NPC, Shelf.TABLE)
    fixes = fixes or [Fix(f"{each} {line.typed}", "with", each) for each in usual]
    raise Refusal("which-shelf", all=[each.value for each in shelves(ctx)], fixes=fixes)


def _scope(ctx: Context, text: str) -> tuple[list[Shelf], str]:
    """Return the shelves that a text asks about, of those that the actor may read, and its rest."""
    shelf, rest = split_shelf(tidy(text))
    return [each for each in shelves(ctx) if shelf in (None, each)], rest


def named(ctx: Context, text: str) -> list[Definition]:
    """Return the entries with just that name. «Tabla de surf» may be a thing."""
    for among, name in (_scope(ctx, text), (shelves(ctx), text)):
        if found := [e for each in among if (e := library.find(ctx.table.library, each, name))]:
            return found
    return []


def search(ctx: Context, text: str) -> list[Definition]:
    """Return the entries with a word that so begins."""
    return library.search(ctx.table.library, *_scope(ctx, text))


def to_remove(ctx: Context, text: str) -> Definition:
    """Return the one entry that a line of `/biblioteca quitar` names."""
    ctx.require_gm()
    if not (found := named(ctx, text)):
        raise not_found(ctx, text)
    if found[1:]:
        raise Refusal("which-definition", fixes=[*map(called, found)])
    return found[0]


def not_found(ctx: Context, text: str) -> Refusal:
    fixes = likely(ctx.table.library, *_scope(ctx, text))
    return Refusal("no-such-definition", text=text, fixes=fixes)


def called(entry: Definition) -> str:
    """Return what names an entry and no other."""
    return f"{entry.shelf} {entry.name}"
