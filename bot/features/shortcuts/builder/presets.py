"""The builder's ready-made characters: the locale's, fitted to a table's own library."""

from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, find, shelved
from bot.features.shortcuts.builder.drafts import MAX_LINE, library_edit
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line
from bot.reading import sheets
from bot.reading.entries import entry_meaning
from bot.reading.thing_names import quoted
from bot.reading.things import count_of
from bot.ui.words import has_message, say_plain
from mechanics.refusal import Refusal

# With «Siguiente», they fill two rows of buttons.
MAX_PRESETS = 9


def preset_labels(game: AnyGame) -> list[str]:
    """Return what the ready-made characters are called: after the table's professions, if any."""
    return [entry.name for entry in _professions(game)] or list(_usual_lines(game))


def preset_line(game: AnyGame, number: int) -> str:
    """Return the creation line of a ready-made character, but for its name."""
    if number >= len(preset_labels(game)):
        raise Refusal("button-stale")
    grammar = sheets.dialect(game.rules.kind).grammars.edit
    lines = _usual_lines(game).values()
    usual = [sheets.read_sheet(Line.of(line, MAX_LINE), grammar, game) for line in lines]
    if professions := _professions(game):
        return _line_of_profession(game, professions[number], usual)
    return " ".join(_with_library_thing(game, usual[number], term) for term in usual[number].terms)


def _usual_lines(game: AnyGame) -> dict[str, str]:
    message = f"builder-presets-{game.rules.kind}"
    lines = say_plain(message).splitlines() if has_message(message) else []
    return dict(line.split(" = ") for line in lines)


def _professions(game: AnyGame) -> list[Definition]:
    entries = shelved(game.library, Shelf.PROFESSION)
    return [entry for entry in entries if not entry.is_kept][:MAX_PRESETS]


def _line_of_profession(game: AnyGame, profession: Definition, usual: list[Reading]) -> str:
    """Return the usual line that is most like a profession, with its gear only if that has none."""
    own = entry_meaning(game, profession).sheet
    wanted = game.schema.numbers(own)

    def distance(reading: Reading) -> int:
        sheet = sheets.dialect(game.rules.kind).apply(reading, game, game.blank, is_new=True)
        return sum(abs(n - wanted[code]) for code, n in game.schema.numbers(sheet).items())

    nearest = min(usual, key=distance)
    terms = nearest.all("score") if any(game.belongings(own)) else nearest.all("score", "gear")
    texts = [_with_library_thing(game, nearest, term) for term in terms]
    return " ".join([library_edit(Shelf.PROFESSION, profession.name), *texts])


def _with_library_thing(game: AnyGame, reading: Reading, term: Term) -> str:
    """Return a term as it is written or, if it is a thing that the library has, only its name."""
    if term.slot != "gear":
        return reading.text(term)
    [thing] = term.parts()
    name, count = thing.value("name"), count_of(thing)
    entry = find(game.library, Shelf.THING, name)
    if entry is None or entry.is_kept:
        return reading.text(term).replace(name, quoted(name), 1)
    return library_edit(Shelf.THING, entry.name) + (f" x{count}" if count else "")
