"""The library to browse, each of its entries, and what the GM is told as she writes it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import ceil

from bot.core.context import Context
from bot.core.games import AnyGame, game_of
from bot.core.library import Definition, Price, Shelf
from bot.core.table import Table
from bot.core.view import View
from bot.features.characters.npcs.cards import npc_lines
from bot.features.dice.random_tables.cards import table_gist, table_lines
from bot.features.inventory.library.play import Defined, Proposed, Stocked, Undefined
from bot.features.inventory.library.reading import called, shelves
from bot.reading.entries import entry_meaning
from bot.ui.actions import Run, render_event
from bot.ui.card import Button, Card, File, Menu, Option, page_buttons
from bot.ui.editing import EditEntry, edit_button
from bot.ui.facts import Fact
from bot.ui.layout import render_fact
from bot.ui.markup import Markup, bold, brief, escape, excerpt, file_stem, flatten, join, number
from bot.ui.presses import Press
from bot.ui.refusals import refusal_text
from bot.ui.steps import example_button
from bot.ui.style import sheet_facts
from bot.ui.words import quoted, say, term
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

PAGE = 12
_GIST_ROOM = 70
_OWN_SECTIONS = ("conditions", "origin", "feats", "abilities", "gear", "spells", "level")


class Browse(Press, code="library"):
    page: int = 0
    search: str = ""


# A menu whose value is the search. No button turns to its page, so none has its id.
_OPEN = Browse(-1)


class Accept(Press, code="library-accept"):
    entry: int


def shelves_card(ctx: Context) -> Card:
    held = Counter(each.shelf for each in ctx.table.library.values())
    counts = {shelf: held[shelf] for shelf in shelves(ctx) if held[shelf]}
    rows = {shelf: join(say(f"shelves-{shelf}"), number(count)) for shelf, count in counts.items()}
    hint = say("library-how" if ctx.is_gm else "library-browse" if rows else "library-empty")
    options = [Option(row, shelf) for shelf, row in rows.items()]
    return Card(
        [say("library-title", name=ctx.table.name), *rows.values(), hint],
        [example_button()] if ctx.is_gm and not rows else [],
        [Menu(say("library-open"), _OPEN, options)] if options else [],
    )


def list_card(game: AnyGame, found: Sequence[Definition], asked: Browse) -> Card:
    pages = ceil(len(found) / PAGE)
    page = min(asked.page, pages - 1)
    shown, kinds = found[page * PAGE :][:PAGE], {each.shelf for each in found}
    title = say("library-found") if len(kinds) > 1 else say(f"shelves-{found[0].shelf}")
    gists = {each: gist(each, game) for each in shown}
    rows = [
        brief(join(bold(each.name), term(each.shelf) if len(kinds) > 1 else None, text), 140)
        for each, text in gists.items()
    ]
    buttons = page_buttons(lambda to: replace(asked, page=to), page, pages)
    options = [
        Option(escape(each.name), called(each), text or None) for each, text in gists.items()
    ]
    return Card(
        [title, *rows, say("page-number", number=page + 1, total=pages) if buttons else None],
        [*buttons, Button(say("library-back"), Browse())],
        [Menu(say("library-open"), _OPEN, options)],
    )


def gist(entry: Definition, game: AnyGame) -> Markup:
    """Return an entry's price and the start of what it does or, failing that, of its notes."""
    return join(
        price(entry.price), excerpt(flatten(summary(entry, game)) or entry.notes, _GIST_ROOM)
    )


def summary(entry: Definition, game: AnyGame) -> Markup:
    """Return what an entry does, on one line and without its name."""
    if entry.is_kept:
        return say("library-in-doubt")
    if entry.shelf is Shelf.TABLE:
        return table_gist(entry.table)
    try:
        return join(*_meaning(entry, game, _without_name))
    except Refusal:
        # Its own card says why.
        return Markup()


def _without_name(fact: Fact) -> Markup:
    """Return `cuerpo a cuerpo 2d` for `Espada (cuerpo a cuerpo 2d)`."""
    if fact.section == "level":
        return render_fact(fact)
    if fact.section == "origin":
        return Markup(fact.value.partition(" · ")[2])
    text = join(fact.value, fact.detail, by=" ")
    is_one_bracket = text.startswith("(") and text.endswith(")") and ") " not in text
    return Markup(text[1:-1]) if is_one_bracket else text


def price(cost: Price | None) -> Markup | None:
    if cost is None:
        return None
    return say("price-money" if cost.money else "price-roll", points=cost.points, money=cost.money)


def entry_card(ctx: Context, entry: Definition, saved: Defined | None = None) -> Card:
    """Return an entry as it now works, which may have changed with the library or the settings."""
    try:
        lines = meaning_lines(entry, ctx.game)
    except Refusal as refusal:
        if refusal.reason == "definition-kept":
            raise
        lines = [join("⚠️", refusal_text(refusal), by=" ")]
    head = join(
        saved_title(saved) if saved else say("library-entry", name=entry.name),
        term(entry.shelf),
        price(entry.price),
    )
    back = Button(say("library-back"), Browse(0, entry.shelf))
    buttons = [each for each in _uses(entry, ctx.is_gm) if each.press.fits]
    was = _was(saved, ctx.game) if saved else None
    return Card([head, *lines, quoted(entry.notes), was], [*buttons, back])


def meaning_lines(entry: Definition, game: AnyGame) -> Sequence[Markup | None]:
    if entry.shelf is Shelf.TABLE:
        return table_lines(entry.table, game.library)
    return _meaning(entry, game, render_fact)


def _meaning(entry: Definition, game: AnyGame, write: Callable[[Fact], Markup]) -> list[Markup]:
    meaning = entry_meaning(game, entry)
    if meaning.dice:
        return [escape(meaning.dice)]
    if entry.shelf is Shelf.NPC:
        return npc_lines(meaning.sheet, game.rules)
    blank = [*sheet_facts(game.blank, game.rules)]
    facts = [each for each in sheet_facts(meaning.sheet, game.rules) if each not in blank]
    return [join(*[write(each) for each in facts if each.section in _OWN_SECTIONS])]


def _uses(entry: Definition, is_gm: bool) -> Iterator[Button]:
    name = entry.name
    if entry.price:
        yield Button(say("library-buy"), Run("comprar", name), "success")
    if entry.shelf is Shelf.NPC:
        yield Button(say("library-create"), Run("pnj crear", name), "primary")
    if entry.shelf is Shelf.TABLE:
        yield Button(say("library-roll"), Run("tirar", f"tabla {name}"), "primary")
        yield Button(say("library-roll-secret"), Run("tirar", f"tabla {name} en secreto"))
    if entry.shelf is Shelf.HORROR:
        yield Button(say("library-horrify"), Run("horror", f"{name} secreto:sí"), "danger")
    if is_gm:
        yield edit_button(EditEntry(entry.slot))
        yield Button(say("library-remove"), Run("biblioteca quitar", called(entry)))


@render_event.register
def render_defined(event: Defined, view: View) -> Card:
    game = game_of(view.rules)
    return Card([saved_title(event), _whole(event.definition, game), _was(event, game)])


def _was(event: Defined, game: AnyGame) -> Markup | None:
    return say("library-was", line=_whole(event.was, game)) if event.was else None


def saved_title(event: Defined) -> Markup:
    return say("library-replaced" if event.was else "library-saved", name=event.definition.name)


@render_event.register
def render_undefined(event: Undefined, view: View) -> Card:
    entry = event.definition
    users = say("library-named-by", names=event.named_by) if event.named_by else None
    whole = _whole(entry, game_of(view.rules))
    return Card([say("library-removed", name=entry.name), whole, users, say("library-kept")])


def _whole(entry: Definition, game: AnyGame) -> Markup:
    text = brief(summary(entry, game), MAX_LENGTH)
    return join(term(entry.shelf), text, price(entry.price))


@render_event.register
def render_proposed(event: Proposed, view: View) -> Card:
    lines = [
        say("library-proposal"),
        say("library-unchanged", count=event.unchanged) if event.unchanged else None,
    ]
    for message, entries in (("library-replaces", event.replacing), ("library-adds", event.added)):
        lines += [say(message, count=len(entries)), *_by_shelf(entries)] if entries else []
    if kept := [each for each in (*event.replacing, *event.added) if each.is_kept]:
        lines[1:1] = [say("library-doubts", count=len(kept), names=[e.name for e in kept[:PAGE]])]
    return Card(lines, [Button(say("library-accept"), Accept(view.id), "success")])


def _by_shelf(entries: Sequence[Definition]) -> Iterator[Markup]:
    for shelf in Shelf:
        if names := [each.name for each in entries if each.shelf is shelf]:
            yield join(say(f"shelves-{shelf}"), join(*names, by=", "), by=": ")


@render_event.register
def render_stocked(event: Stocked, view: View) -> Card:
    title = say("library-example-added" if event.is_example else "library-imported")
    counts = say("library-counts", count=event.added, replaced=event.replaced)
    hint = say(f"library-example-{view.rules.kind}") if event.is_example else None
    return Card([title, counts, hint], [Button(say("library-see"), Browse(), "primary")])


def export_card(table: Table, content: bytes, is_template: bool) -> Card:
    file = File(f"biblioteca-{file_stem(table.name) or 'mesa'}.csv", content)
    return Card([say("library-template" if is_template else "library-exported")], files=[file])
