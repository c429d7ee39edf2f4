"""From a line to a definition, which is read by the code of the command that it stands for."""

import re
from dataclasses import replace

from bot.core import copies
from bot.core.context import Context
from bot.core.games import AnyGame
from bot.core.library import Definition, Price, Shelf
from bot.core.stored import Sheet
from bot.core.validity import check_sheet
from bot.reading.sheets import described, dialect, read_sheet
from bot.text.effects import check_length
from bot.text.fields import checked_name
from bot.text.gear import any_of
from bot.text.library import read_price, split_notes
from bot.text.line import Line, fold, key, tidy
from bot.text.modifiers import check_no_affinity, either
from bot.text.random_tables import DESCRIPTION_MARK, read_table, split_table
from bot.text.spanish import MONEY
from bot.text.spelling import nearest
from bot.text.states import read_state, state_key
from bot.text.terms import spellings
from mechanics.dice.limits import MAX_LENGTH
from mechanics.effects import Effect
from mechanics.refusal import Refusal, mending

SHELVES = spellings(
    {
        Shelf.NPC: "pnj, pnjs, npc, monstruo, monstruos, enemigo, enemigos",
        Shelf.TRIBE: "tribu, tribus, raza, razas",
        Shelf.PROFESSION: "profesion, profesiones, clase, clases",
        Shelf.THING: "objeto, objetos, equipo, tienda",
        Shelf.STATE: "estado, estados",
        Shelf.FEAT: "dote, dotes",
        Shelf.HORROR: "horror, horrores",
        Shelf.TABLE: "tabla, tablas",
    }
)
_EVERY_GAME = (Shelf.NPC, Shelf.THING, Shelf.STATE, Shelf.TABLE)
# These are part of what `/equipo poner` would be given, but for a bare «arma».
_KIND_OF_THING = re.compile(
    r"\s*(?:(?P<said>arma )(?!ligera|media|pesada|magica|de fuego)"
    r"|(?:arma|armadura|magia|hechizo|habilidad)\b)"
)
_NO_PRICE = re.compile(r"\bprecio ?: ?(?:no|ninguno)\b", re.IGNORECASE)
_LOOSE_PRICE = re.compile(rf" ([0-9][0-9.]* (?:{either(MONEY)}|monedas?))\b")
_FIRST_WORD = re.compile(r"\s*([^\s:]{0,20})\s*:?\s*")


def shelves(ctx: Context) -> list[Shelf]:
    """Those that the actor may look at."""
    own = [each for each in Shelf if each in (*_EVERY_GAME, *ctx.game.shelves)]
    return [each for each in own if ctx.is_gm or not each.is_secret]


def split_shelf(text: str) -> tuple[Shelf | None, str]:
    """The shelf that a text begins with, if any, and the rest."""
    first = _FIRST_WORD.match(text)
    shelf = SHELVES.get(key(first[1])) if first else None
    return (Shelf(shelf), text[first.end() :]) if first and shelf else (None, text)


def typed(ctx: Context, text: str) -> Definition:
    """Over an entry of that name, it changes only its terms, price or notes if it gives them."""
    shelf, rest = split_shelf(text)
    if shelf is None and (kind := _KIND_OF_THING.match(fold(text[:MAX_LENGTH]))):
        shelf, rest = Shelf.THING, text[kind.end("said") if kind["said"] else 0 :]
    if shelf is None:
        word, _, more = (line := tidy(text[:MAX_LENGTH])).partition(" ")
        fixes = [f"{each} {more}" for each in nearest(key(word), Shelf)]
        fixes = fixes or [f"{each} {line}" for each in (Shelf.THING, Shelf.NPC, Shelf.TABLE)]
        raise Refusal("which-shelf", all=[each.value for each in shelves(ctx)], fixes=fixes)
    if shelf is Shelf.TABLE and DESCRIPTION_MARK.search(split_table(rest)[1]):
        raise Refusal("table-description")
    with mending(lambda fix: f"{shelf} {fix}"):
        entry = read(ctx, shelf, _NO_PRICE.sub("", rest))
    has_price = bool(entry.price or _NO_PRICE.search(rest))
    return over(ctx, entry, bool(entry.terms), has_price, bool(entry.notes))


def over(ctx: Context, entry: Definition, terms: bool, price: bool, notes: bool) -> Definition:
    """With those of the library's that it does not give."""
    was = ctx.table.library.get(entry.slot, entry)
    named = entry if terms else was
    return replace(
        named, price=(entry if price else was).price, notes=(entry if notes else was).notes
    )


def read(ctx: Context, shelf: Shelf, text: str) -> Definition:
    if shelf not in shelves(ctx):
        raise Refusal("shelf-of-other-game", shelf=shelf)
    if shelf is Shelf.TABLE:
        return _read_table(ctx, text)
    line, notes = split_notes(Line.read(text))
    priced = read_price(line, ctx.game.rolls_to_buy)
    if priced and shelf is not Shelf.THING:
        raise Refusal("price-of-no-thing", fixes=[line.swap(*priced[0])])
    price = line.typed[slice(*priced[0])] if priced else ""
    own = (line.swap(*priced[0], " ") if priced else line.typed).strip(" ,;")
    line = Line.read(own.removeprefix("+") if shelf is Shelf.STATE else own)
    with mending(lambda fix: Line.read(fix).plus(f" {price} # {notes}".rstrip(" #"))):
        name, _ = embodied(ctx, shelf, line)
    if shelf is Shelf.THING and not priced and _LOOSE_PRICE.search(fold(name)):
        at = next(_LOOSE_PRICE.finditer(line.body)).start(1)
        raise Refusal("price-form", fixes=[Line.read(text).swap(at, at, "precio: ")])
    cost = Price(*priced[1:]) if priced else None
    return Definition(shelf, checked_entry_name(name), line.typed, cost, notes)


def _read_table(ctx: Context, text: str) -> Definition:
    name, rows, description = split_table(text)
    entry = Definition(Shelf.TABLE, checked_entry_name(name), rows, notes=description)
    if description and not rows and entry.slot in ctx.table.library:
        return replace(ctx.table.library[entry.slot], notes=description)
    read_table(rows)
    return ctx.game.adopt(entry)


def checked_entry_name(name: str) -> str:
    if re.search("[:#;]", checked_name(name)):
        raise Refusal("library-name", text=name)
    return name


def embodied(ctx: Context, shelf: Shelf, line: Line) -> tuple[str, Sheet]:
    """The name that a line defines, and a blank sheet with what it defines."""
    game = ctx.game
    match shelf:
        case Shelf.NPC:
            grammar = dialect(game.rules.kind).grammars.entry
            npc = described(read_sheet(line.typed, grammar, game), game).character
            name, sheet = npc.name, npc.sheet
            if re.search(r"(?<!\S)[x×] ?[0-9]+$", key(name)):
                raise Refusal("library-copies", fixes=[line.typed.replace(name.split()[-1], "", 1)])
        case Shelf.THING:
            check_no_affinity(line)
            if game.parting(game.blank, line):
                raise Refusal("library-one-thing")
            sheet = copies.as_typed(game, game.blank, line)
            name = _thing_name(game, sheet, line)
        case Shelf.STATE:
            state = read_state(line, game.modifiable(None))
            effect = check_length(Effect(gains={state_key(state.name): state}))
            effect.check_for(game.blank)
            name, sheet = state.name, game.blank.with_condition(key(state.name), state)
        case _:
            name, sheet = game.define(shelf, line)
    check_sheet(game, sheet)
    return name, sheet


def _thing_name(game: AnyGame, sheet: Sheet, line: Line) -> str:
    """One that goes by its type keeps the spelling that it was given."""
    for held in game.belongings(sheet):
        spellings = [held.name, *held.aliases] if held.name in held.aliases else []
        found = any_of(spellings).search(line.body) if spellings else None
        return line.typed[slice(*found.span())] if found else held.name
    raise Refusal("name-missing")
