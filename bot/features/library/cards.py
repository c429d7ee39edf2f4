"""The library to browse, each of its entries, and what the GM is told as she writes it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from bot.core.context import Context
from bot.core.library import Definition, Price, Shelf
from bot.core.table import Table
from bot.core.view import View
from bot.features.library import play as library
from bot.features.library.play import Defined, Proposed, Stocked, Undefined
from bot.features.library.reading import embodied
from bot.features.npcs.cards import npc_lines
from bot.features.random_tables.cards import table_lines
from bot.features.rolls.cards import quoted
from bot.ui.actions import Run, draw_event
from bot.ui.card import Button, Card, File, Menu, Option, page_buttons
from bot.ui.layout import written
from bot.ui.markup import Markup, bold, brief, clip, escape, excerpt, file_stem, join, number
from bot.ui.presses import Press
from bot.ui.refusals import cause
from bot.ui.steps import example_button
from bot.ui.style import sheet_facts
from bot.ui.words import say, term
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

PAGE = 12
_TERMS_ROOM = 70
_OWN_SECTIONS = ("conditions", "origin", "feats", "abilities", "gear", "spells")


class Browse(Press, code="library"):
    page: int = 0
    search: str = ""


# A menu whose value is the search. No button turns to its page, so none has its id.
_OPEN = Browse(-1)


class Accept(Press, code="library-accept"):
    entry: int


def shelves_card(ctx: Context) -> Card:
    counts = library.readable(ctx)
    rows = {shelf: join(say(f"shelves-{shelf}"), number(count)) for shelf, count in counts.items()}
    hint = say("library-how" if ctx.is_gm else "library-browse" if rows else "library-empty")
    options = [Option(row, shelf) for shelf, row in rows.items()]
    return Card(
        [say("library-title", name=ctx.table.name), *rows.values(), hint],
        [example_button()] if ctx.is_gm and not rows else [],
        [Menu(say("library-open"), _OPEN, options)] if options else [],
    )


def list_card(found: Sequence[Definition], asked: Browse) -> Card:
    pages = ceil(len(found) / PAGE)
    page = min(asked.page, pages - 1)
    shown, kinds = found[page * PAGE :][:PAGE], {each.shelf for each in found}
    title = say("library-found") if len(kinds) > 1 else say(f"shelves-{found[0].shelf}")
    rows = [
        brief(join(bold(each.name), term(each.shelf) if len(kinds) > 1 else None, gist(each)), 140)
        for each in shown
    ]
    buttons = page_buttons(lambda to: replace(asked, page=to), page, pages)
    options = [
        Option(escape(each.name), library.called(each), gist(each) or None) for each in shown
    ]
    return Card(
        [title, *rows, say("page-number", number=page + 1, total=pages) if buttons else None],
        [*buttons, Button(say("library-back"), Browse())],
        [Menu(say("library-open"), _OPEN, options)],
    )


def gist(entry: Definition) -> Markup:
    return join(price(entry.price), excerpt(entry.terms or entry.notes, _TERMS_ROOM))


def price(cost: Price | None) -> Markup | None:
    if cost is None:
        return None
    return say("price-money" if cost.money else "price-roll", points=cost.points, money=cost.money)


def entry_card(ctx: Context, entry: Definition, saved: Defined | None = None) -> Card:
    """With how it is read, which may have changed with the library or the settings."""
    try:
        lines = _reading(ctx, entry)
    except Refusal as refusal:
        lines = [join("⚠️", cause(refusal), by=" ")]
    head = join(
        saved_title(saved) if saved else say("library-entry", name=entry.name),
        term(entry.shelf),
        price(entry.price),
    )
    back = Button(say("library-back"), Browse(0, entry.shelf))
    buttons = [each for each in _uses(entry, ctx.is_gm) if each.press.fits]
    return Card(
        [head, *lines, quoted(entry.notes), _was(saved) if saved else None], [*buttons, back]
    )


def _reading(ctx: Context, entry: Definition) -> list[Markup | None]:
    if entry.shelf is Shelf.TABLE:
        return table_lines(entry, ctx.table.library)
    with entry.read() as line:
        _, sheet = embodied(ctx, entry.shelf, line)
    rules = ctx.table.rules
    if entry.shelf is Shelf.NPC:
        return [*npc_lines(sheet, rules)]
    blank = [*sheet_facts(ctx.game.blank, rules)]
    facts = [each for each in sheet_facts(sheet, rules) if each not in blank]
    own = [written(each) for each in facts if each.section in (*_OWN_SECTIONS, "level")]
    return [join(*own) or escape(entry.terms)]


def _uses(entry: Definition, is_gm: bool) -> Iterator[Button]:
    name = entry.name
    if entry.price:
        yield Button(say("library-buy"), Run("comprar", name), "success")
    if entry.shelf is Shelf.NPC:
        yield Button(say("library-create"), Run("pnj crear", name), "primary")
    if entry.shelf is Shelf.TABLE:
        yield Button(say("library-roll"), Run("tirar", f"tabla {name}"), "primary")
        yield Button(say("library-roll-secret"), Run("tirar", f"tabla {name} secreta:sí"))
    if entry.shelf is Shelf.HORROR:
        yield Button(say("library-horrify"), Run("horror", f"{name} secreto:sí"), "danger")
    if is_gm:
        yield Button(say("library-remove"), Run("biblioteca quitar", library.called(entry)))


@draw_event.register
def _(event: Defined, view: View) -> Card:
    return Card([saved_title(event), _whole(event.definition), _was(event)])


def _was(event: Defined) -> Markup | None:
    return say("library-was", line=_whole(event.was)) if event.was else None


def saved_title(event: Defined) -> Markup:
    return say("library-replaced" if event.was else "library-saved", name=event.definition.name)


@draw_event.register
def _(event: Undefined, view: View) -> Card:
    entry = event.definition
    users = say("library-named-by", names=event.named_by) if event.named_by else None
    return Card(
        [say("library-removed", name=entry.name), _whole(entry), users, say("library-kept")]
    )


def _whole(entry: Definition) -> Markup:
    return join(term(entry.shelf), clip(entry.terms, MAX_LENGTH), price(entry.price))


@draw_event.register
def _(event: Proposed, view: View) -> Card:
    lines = [
        say("library-proposal"),
        say("library-unchanged", count=event.unchanged) if event.unchanged else None,
    ]
    for message, entries in (("library-replaces", event.replacing), ("library-adds", event.added)):
        lines += [say(message, count=len(entries)), *_by_shelf(entries)] if entries else []
    return Card(lines, [Button(say("library-accept"), Accept(view.id), "success")])


def _by_shelf(entries: Sequence[Definition]) -> Iterator[Markup]:
    for shelf in Shelf:
        if names := [each.name for each in entries if each.shelf is shelf]:
            yield join(say(f"shelves-{shelf}"), join(*names, by=", "), by=": ")


@draw_event.register
def _(event: Stocked, view: View) -> Card:
    title = say("library-example-added" if event.is_example else "library-imported")
    counts = say("library-counts", count=event.added, replaced=event.replaced)
    hint = say(f"library-example-{view.rules.kind}") if event.is_example else None
    return Card([title, counts, hint], [Button(say("library-see"), Browse(), "primary")])


def export_card(table: Table, content: bytes, is_template: bool) -> Card:
    file = File(f"biblioteca-{file_stem(table.name) or 'mesa'}.csv", content)
    return Card([say("library-template" if is_template else "library-exported")], files=[file])
