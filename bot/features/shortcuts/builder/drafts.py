"""A character that is being built step by step. Its whole state is its creation line."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.core import names
from bot.core.context import Context
from bot.core.descriptions import Description
from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, shelved
from bot.core.library_copies import library_thing
from bot.core.registry import System
from bot.core.table import Character
from bot.core.validity import check_cast
from bot.features.characters.sheets.commands import read_edit, read_new
from bot.grammar.reader import best_match, write
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line
from bot.grammar.writing import spell
from bot.reading import sheets
from bot.reading.thing_names import quoted
from bot.text.line import key
from bot.text.words import spellings, word_set
from bot.ui.words import say_plain
from mechanics.refusal import Refusal
from mechanics.things import Thing

# Taps can make a longer line than anyone may type. The rest of its card must still fit beside it.
MAX_LINE = 600
# What is left for the scores and the origin once the gear has filled the line.
_KEPT_FOR_SCORES = 150
_MOST_OFFERED = 100


@dataclass(frozen=True, slots=True)
class Draft:
    """A creation line as it was read, and the character that it describes."""

    reading: Reading
    description: Description
    game: AnyGame

    @property
    def character(self) -> Character:
        return self.description.character

    @property
    def gear(self) -> list[Reading]:
        """Return its things as they were picked, which a sheet does not tell."""
        return sheets.things_in(self.reading)

    @property
    def line(self) -> str:
        return self.reading.line.typed

    @property
    def has_room_for_gear(self) -> bool:
        return len(self.line) <= MAX_LINE - _KEPT_FOR_SCORES

    @property
    def problems(self) -> list[Refusal]:
        return list(self.game.schema.problems(self.character.sheet))


def is_name_alone(reading: Reading) -> bool:
    """Return whether a line of `/ficha crear` gives only a name, and so asks to be guided."""
    return [term.code for term in reading.terms] == ["new"] and not reading.comment


def library_edit(shelf: Shelf, name: str) -> str:
    """Return the edit that takes an entry of the library, or puts back a thing that was taken."""
    return f"{spellings('sheet.keys')[shelf][0]} {quoted(name)}"


def given_name(ctx: Context, answer: str) -> str:
    """Return the name in a form's answer. It may hold any mark, but no score."""
    if not answer.strip():
        return _spare_name(ctx)
    try:
        reading = read_new(ctx, answer)
    except Refusal:
        reading = read_new(ctx, quoted(answer))
    if not is_name_alone(reading):
        raise Refusal("builder-name", text=answer)
    return sheets.name_of(reading)


def _spare_name(ctx: Context) -> str:
    """Return one of the locale's names that no character in sight has."""
    taken = {key(name) for each in names.known_characters(ctx) for name in each.all_names}
    free = [name for name in say_plain("builder-names").split() if key(name) not in taken]
    if not free:
        raise Refusal("name-missing")
    # Players who start at once would otherwise all be given the first.
    return free[ctx.actor.user_id % len(free)]


def begin(ctx: Context, name: str, player: int) -> Draft:
    """Return a blank draft. `player` is the user id of whoever the GM builds it for, or 0."""
    if player not in (0, ctx.actor.user_id):
        ctx.require_gm()
    check_cast(ctx.table, 1)
    return _draft_of(ctx, Character(id=0, name=name, sheet=ctx.game.blank), [])


def read_draft(ctx: Context, line: str) -> Draft:
    """Return the draft whose state is a creation line."""
    game = ctx.game
    grammar = sheets.dialect(game.rules.kind).grammars.new
    reading = sheets.read_sheet(Line.of(line, MAX_LINE), grammar, game)
    draft = Draft(reading, sheets.described(reading, game), game)
    names.check_free(ctx, draft.character.name)
    return draft


def revise(ctx: Context, draft: Draft, edits: Iterable[str]) -> Draft:
    """Return the draft after some lines of `/ficha editar`.

    One that names a thing takes it or, if it was taken, puts it back.
    """
    character, gear = draft.character, draft.gear
    for edit in filter(None, edits):
        reading = read_edit(ctx, character, edit)
        for thing in sheets.things_in(reading):
            others = [each for each in gear if key(each.value("name")) != key(thing.value("name"))]
            gear = others if len(others) < len(gear) else [*gear, thing]
        if "gear" not in reading:
            character = sheets.edited(reading, ctx.game, character)
    return _draft_of(ctx, character, gear)


def remade(ctx: Context, draft: Draft, line: str) -> Draft:
    """Return the draft that a line makes, with nothing of this one but its name."""
    return revise(ctx, read_draft(ctx, f"{quoted(draft.character.name)} {line}"), [])


def _draft_of(ctx: Context, character: Character, gear: Sequence[Reading]) -> Draft:
    """Return the draft of a character and its things, by writing their creation line."""
    game = ctx.game
    dialect = sheets.dialect(game.rules.kind)
    terms = [
        Term("name", "new", {"name": character.name}),
        *dialect.terms(character.sheet, game),
        *(Term("gear", "listed", {"things": [thing]}) for thing in gear),
    ]
    grammar, vocabularies = dialect.grammars.new, sheets.sheet_names(game)
    line = write(grammar, terms, names=vocabularies)
    if len(line) > MAX_LINE:
        raise Refusal("builder-full")
    with suppress(Refusal):
        return read_draft(ctx, line)
    # Quotes settle the doubt about a name that is nearly one of the library's.
    return read_draft(ctx, spell(grammar, terms, vocabularies, quoted=True))


def answers_in(line: str, word: str) -> tuple[str, str]:
    """Return the name and the modifiers that a draft's line has after a key, for its form."""
    _, found, rest = line.partition(f" {word}: ")
    # A form must open at once, so the table is not looked at: the key tells the game.
    grammars = [sheets.dialect(game).grammars.edit for game in System]
    for term in best_match(Line.of(found + rest, MAX_LINE), *grammars).terms[:1]:
        for trait in term.parts():
            return sheets.name_of(trait), " ".join(map(trait.text, trait.all("modifier")))
        return term.value, ""
    return "", ""


def answered(ctx: Context, draft: Draft, word: str, name: str, modifiers: str = "") -> Draft:
    """Return the draft with a form's answer after a key. It may hold a name and modifiers only."""
    if key(modifiers).strip("-") in word_set("sheet.no-modifiers"):
        modifiers = ""
    refusal = Refusal("builder-answer", text=f"{name} {modifiers}".strip())

    for typed in name, quoted(name):
        edit = f"{word}: {typed} {modifiers}"
        try:
            reading = read_edit(ctx, draft.character, edit)
        except Refusal:
            continue
        slots = {term.slot for term in reading.every_term()} - {"name", "modifier"}
        if len(slots) > 1 or reading.comment:
            raise refusal
        return revise(ctx, draft, [edit])
    raise refusal


def library_gear(draft: Draft) -> dict[str, list[Definition]]:
    """Return the library's things by the menu that offers them, as many as menus could hold."""
    found: dict[str, list[Definition]] = {"weapons": [], "worn": [], "things": [], "spells": []}
    for entry in shelved(draft.game.library, Shelf.THING)[:_MOST_OFFERED]:
        with suppress(Refusal):
            found[_menu_for(library_thing(entry, draft.game))].append(entry)
    return found


def _menu_for(thing: Thing) -> str:
    if not thing.is_carried:
        return "spells"
    if thing.is_weapon:
        return "weapons"
    return "worn" if thing.is_worn else "things"
