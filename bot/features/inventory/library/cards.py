"""The cards of the library: its shelves, its lists, its entries and the GM's changes to it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

from bot.core.context import Context
from bot.core.games import AnyGame, game_of
from bot.core.library import Definition, Shelf
from bot.core.registry import System
from bot.core.table import Table
from bot.core.view import View
from bot.features.dice.random_tables.cards import table_preview
from bot.features.inventory.library.play import Defined, Proposed, Stocked, Undefined
from bot.features.inventory.library.reading import called, shelves
from bot.features.inventory.library.summaries import describe_price, gist, meaning_lines, summary
from bot.reading.saved import restored
from bot.reading.shelves import own_grammar
from bot.ui.actions import Run, render_event
from bot.ui.card import Button, Card, File, Menu, Option, page_buttons
from bot.ui.editing import EditEntry, edit_button
from bot.ui.markup import Markup, bold, brief, escape, file_stem, join, number
from bot.ui.presses import Press
from bot.ui.refusals import refusal_text
from bot.ui.steps import OpenScene, example_button, house_adventure_button
from bot.ui.words import quoted, say, term
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

PAGE = 12
_ROW_ROOM = 140


class Browse(Press, code="library"):
    """Open a page of what a search finds or, with no search, the shelves."""

    page: int = 0
    search: str = ""


# A menu whose value is the search. No button turns to its page, so none has its id.
_OPEN = Browse(-1)


class Accept(Press, code="library-accept"):
    """«Importar», on what a file proposes."""

    entry: int


class Reveal(Press, code="library-show"):
    """«Mostrar a la mesa», on a hidden entry."""

    slot: str


def shelves_card(ctx: Context) -> Card:
    """Return the shelves that the actor may read, with how many entries each has."""
    title = say("library-title", name=ctx.table.name)
    held = Counter(entry.shelf for entry in ctx.game.library.values())
    rows = {
        shelf: join(say(f"shelves-{shelf}"), number(held[shelf]))
        for shelf in shelves(ctx)
        if held[shelf]
    }
    how = say("library-how-propio" if ctx.game.rules.kind == System.OWN else "library-how")
    house = house_adventure_button(ctx.game.rules.kind) if ctx.is_gm else []
    if not rows:
        if ctx.is_gm:
            return Card([title, how], [example_button(), *house])
        return Card([title, say("library-empty")])

    hint = how if ctx.is_gm else say("library-browse")
    menu = Menu(say("library-open"), _OPEN, [Option(row, shelf) for shelf, row in rows.items()])
    return Card([title, *rows.values(), hint], house, [menu])


def list_card(game: AnyGame, found: Sequence[Definition], asked: Browse) -> Card:
    """Return a page of the entries that a search found, with a menu that opens each."""
    pages = ceil(len(found) / PAGE)
    page = min(asked.page, pages - 1)
    is_mixed = len({entry.shelf for entry in found}) > 1

    lines = [say("library-found" if is_mixed else f"shelves-{found[0].shelf}")]
    options = []
    for entry in found[page * PAGE : (page + 1) * PAGE]:
        text = gist(entry, game)
        shelf = term(entry.shelf) if is_mixed else None
        lines.append(brief(join(bold(entry.name), shelf, text), _ROW_ROOM))
        options.append(Option(escape(entry.name), called(entry), text or None))
    if pages > 1:
        lines.append(say("page-number", number=page + 1, total=pages))

    buttons = page_buttons(lambda to: replace(asked, page=to), page, pages)
    back = Button(say("library-back"), Browse())
    return Card(lines, [*buttons, back], [Menu(say("library-open"), _OPEN, options)])


def entry_card(ctx: Context, entry: Definition, saved: Defined | None = None) -> Card:
    """Return an entry as it now works, which may have changed with the library or the settings."""
    try:
        lines = meaning_lines(entry, ctx.game)
    except Refusal as refusal:
        if refusal.reason == "definition-kept":
            raise
        lines = [join("⚠️", refusal_text(refusal), by=" ")]

    title = _saved_title(saved) if saved else say("library-entry", name=entry.name)
    head = join(title, term(entry.shelf), describe_price(entry.price))
    was = _replaced_note(saved, ctx.game) if saved else None
    buttons = [button for button in _entry_buttons(entry, ctx.is_gm) if button.press.fits]
    turn_to = partial(Browse, search=called(entry))
    hidden = say("library-hidden") if entry.is_hidden else None
    return Card([head, *lines, quoted(entry.notes), was, hidden], buttons, turn_to=turn_to)


def _entry_buttons(entry: Definition, is_gm: bool) -> Iterator[Button]:
    name = entry.name
    if entry.price:
        yield Button(say("library-buy"), Run("comprar", name), "success")
    if entry.shelf is Shelf.NPC:
        yield Button(say("library-create"), Run("pnj crear", name), "primary")
    if entry.shelf is Shelf.TABLE:
        yield Button(say("library-roll"), Run("tirar", f"tabla {name}"), "primary")
        yield Button(say("library-roll-secret"), Run("tirar", f"tabla {name} en secreto"))
    if entry.shelf is Shelf.ENCOUNTER:
        yield Button(say("library-fight"), Run("combate iniciar", name), "danger")
        yield Button(say("library-reinforce"), Run("combate sumar", name))
    if entry.shelf.has_steps:
        yield Button(say("adventure-run"), OpenScene(entry.slot), "primary")
    if entry.shelf is Shelf.HORROR:
        yield Button(say("library-horrify"), Run("horror", f"{name} secreto:sí"), "danger")
    if entry.is_hidden:
        yield Button(say("library-reveal"), Reveal(entry.slot), "primary")
    if is_gm:
        yield edit_button(EditEntry(entry.slot))
        yield Button(say("library-remove"), Run("biblioteca quitar", called(entry)))
    yield Button(say("library-back"), Browse(0, entry.shelf))


def export_card(table: Table, content: bytes, is_template: bool) -> Card:
    """Return the card that carries the library's spreadsheet."""
    file = File(f"biblioteca-{file_stem(table.name) or 'mesa'}.csv", content)
    return Card([say("library-template" if is_template else "library-exported")], files=[file])


@render_event.register
def render_defined(event: Defined, view: View) -> Card:
    game = game_of(view.rules)
    entry = _one_line(event.definition, game)
    return Card([_saved_title(event), entry, _replaced_note(event, game)])


@render_event.register
def render_undefined(event: Undefined, view: View) -> Card:
    lines = [
        say("library-removed", name=event.definition.name),
        _one_line(event.definition, game_of(view.rules)),
        say("library-named-by", names=event.named_by) if event.named_by else None,
        say("library-kept"),
    ]
    return Card(lines)


def _saved_title(event: Defined) -> Markup:
    return say("library-replaced" if event.was else "library-saved", name=event.definition.name)


def _replaced_note(event: Defined, game: AnyGame) -> Markup | None:
    return say("library-was", line=_one_line(event.was, game)) if event.was else None


def _one_line(entry: Definition, game: AnyGame) -> Markup:
    text = brief(summary(entry, game), MAX_LENGTH)
    return join(term(entry.shelf), text, describe_price(entry.price))


@render_event.register
def render_proposed(event: Proposed, view: View) -> Card:
    lines: list[Markup | None] = [say("library-proposal")]
    if doubts := [entry.name for entry in event.replacing + event.added if entry.is_kept]:
        lines.append(say("library-doubts", count=len(doubts), names=doubts[:PAGE]))
    if stocked := _stocked_names(event.replacing + event.added, game_of(view.rules)):
        lines.append(say("library-stocks", names=stocked[:PAGE]))
    if hidden := [entry.name for entry in event.added if entry.is_hidden]:
        lines.append(say("library-hides", count=len(hidden), names=hidden[:PAGE]))
    if event.unchanged:
        lines.append(say("library-unchanged", count=event.unchanged))
    lines += _listed_by_shelf("library-replaces", event.replacing)
    lines += _listed_by_shelf("library-adds", event.added)
    tables = [each for each in event.replacing + event.added if each.shelf is Shelf.TABLE]
    for entry in tables[:PAGE]:
        if not entry.is_kept:
            lines += table_preview(entry.name, entry.table)
    return Card(lines, [Button(say("library-accept"), Accept(view.id), "success")])


def _stocked_names(entries: Sequence[Definition], game: AnyGame) -> list[str]:
    """Return what these entries count as things, where another table's pool may have been meant."""
    if game.rules.kind != System.OWN:
        return []
    stocked = []
    for entry in entries:
        if not (entry.shelf is Shelf.TABLE or entry.shelf.has_steps or entry.is_kept):
            reading = restored(entry.terms, own_grammar(game.rules.kind, entry.shelf))
            stocks = [each for each in reading.every_term() if each.slot == "stock"]
            stocked += [f"{each['stack']} ({entry.name})" for each in stocks]
    return stocked


def _listed_by_shelf(heading: str, entries: Sequence[Definition]) -> Iterator[Markup]:
    if entries:
        yield say(heading, count=len(entries))
    for shelf in Shelf:
        if names := [entry.name for entry in entries if entry.shelf is shelf]:
            yield join(say(f"shelves-{shelf}"), join(*names, by=", "), by=": ")


@render_event.register
def render_stocked(event: Stocked, view: View) -> Card:
    title = say("library-example-added" if event.is_example else "library-imported")
    counts = say("library-counts", count=event.added, replaced=event.replaced)
    hint = say(f"library-example-{view.rules.kind}") if event.is_example else None
    return Card([title, counts, hint], [Button(say("library-see"), Browse(), "primary")])
