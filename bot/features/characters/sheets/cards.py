"""A character's sheet, the list of them, and what is told when one is made, edited or retired."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from functools import partial, singledispatch

from bot.core import names
from bot.core.context import Context
from bot.core.games import game_of
from bot.core.stored import Rules
from bot.core.table import Character, Table
from bot.core.view import View
from bot.features.characters.sheets.changes import (
    is_discreet,
    is_thing,
    render_changes,
    without_count,
)
from bot.features.characters.sheets.groups import GroupEdited
from bot.features.characters.sheets.play import Chosen, Created, Edited, Retired, held_pools
from bot.ui.actions import Open, member_name, render_event
from bot.ui.card import MENU_ROOM, Button, Card
from bot.ui.facts import Fact
from bot.ui.layout import lay_out, render_fact
from bot.ui.markup import Markup, bold, join
from bot.ui.people import some_names
from bot.ui.presses import Press
from bot.ui.refusals import problem_list, refusal_text
from bot.ui.steps import first_roll_button
from bot.ui.style import sheet_facts, style_of
from bot.ui.words import quoted, say
from mechanics.refusal import Refusal


class SheetPage(Press, code="sheet"):
    character: int
    # Whether it is the copy that is shown to the table.
    is_shown: bool
    page: int = 0


class Tab(StrEnum):
    VALUES = "values"
    GEAR = "gear"
    NOTES = "notes"
    FORMULAS = "formulas"


class OpenTab(Press, code="tab"):
    character: int
    tab: Tab
    page: int = 0


class BringBack(Press, code="bring-back"):
    entry: int


def sheet_card(table: Table, character: Character, is_shown: bool = False) -> Card:
    """Return a whole sheet. The copy that `is_shown` to the table has no notes and no secret."""
    if is_shown:
        lines, buttons = lay_out(_public_facts(table, character)), []
    else:
        lines, buttons = _sheet_lines(character, table.rules), show_buttons(character)
    return Card(
        [heading(table, character), *lines],
        buttons,
        portrait=character.portrait,
        turn_to=partial(SheetPage, character.id, is_shown),
    )


def show_buttons(character: Character) -> list[Button]:
    """Return the button that shows a sheet to the table. A hidden NPC must first appear in play."""
    show = Button(say("sheet-show"), SheetPage(character.id, is_shown=True))
    return [] if character.is_hidden else [show]


def heading(table: Table, character: Character) -> Markup:
    """Return a character's name, whose it is, and whether it is retired or absent."""
    owner = table.member(character.owner)
    return join(
        bold(character.name),
        say("npc") if character.owner is None else None,
        owner.name if owner else None,
        say("retired") if character.is_retired else None,
        say("absent") if character.is_absent else None,
    )


def facts_of(character: Character, rules: Rules) -> list[Fact]:
    """Return what a character's sheet says. An NPC has no creation points to leave unspent."""
    facts = sheet_facts(character.sheet, rules)
    return [fact for fact in facts if character.owner or fact.section != "unspent"]


def _sheet_lines(character: Character, rules: Rules, is_new: bool = False) -> Iterator[Markup]:
    yield from lay_out(facts_of(character, rules), is_brief=is_new)
    if character.notes:
        yield say("sheet-notes", notes=character.notes)


def _public_facts(table: Table, character: Character) -> Iterator[Fact]:
    """Yield what the table may read of a sheet: no secret thing, and no total that it hides."""
    character = replace(character, sheet=character.sheet.without_secret_states())
    for fact in facts_of(character, table.rules):
        if is_thing(fact) and character.has_secret_thing(fact.total):
            continue
        if table.totals_hidden_since is None or not is_discreet(fact, character):
            yield fact
        elif is_thing(fact):
            yield without_count(fact)


def list_card(ctx: Context) -> Card:
    """Return the players' characters, the active first, with numbers for the actor's own."""
    table = ctx.table
    players = [each for each in names.known_characters(ctx, retired=True) if each.owner is not None]
    active = set(table.playing.values())
    rows = []
    for character in sorted(players, key=lambda each: (each.is_retired, each.id not in active)):
        is_benched = character.id not in active and not character.is_retired
        rows.append(join(heading(table, character), say("benched") if is_benched else None))
        if ctx.controls(character) and not character.is_retired:
            rows.append(glance(character, table.rules))
    empty = None if rows else say(f"table-next-{table.rules.kind}")
    return Card([say("sheets-title", name=table.name), *rows, empty])


def glance(character: Character, rules: Rules) -> Markup:
    """Return a character's pools, defences, conditions and madnesses on one line."""
    held = [gauge.reserve for gauge in held_pools(character.sheet)]
    notable = [
        join(fact.label, fact.value, by=" ")
        for fact in sheet_facts(character.sheet, rules)
        if fact.is_key
        or fact.section in ("conditions", "madness")
        or (fact.section == "pools" and fact.total in held)
    ]
    return join(*notable)


def available_upgrades(ctx: Context, character: Character) -> dict[str, Markup]:
    """Return the lines of `/mejorar` that would work right now, each with its price."""
    upgrades, sheet = style_of(ctx.table.rules.kind).upgrades, character.sheet
    if upgrades is None or character.owner is None:
        return {}
    found: dict[str, Markup] = {}
    for line, upgrade in upgrades.offers(ctx.game, sheet).items():
        with suppress(Refusal):
            if len(found) < MENU_ROOM and upgrades.can_take(sheet, upgrade, ctx.is_gm):
                found[line] = upgrades.describe(ctx.game, sheet, upgrade)
    return found


@render_event.register
def render_created(event: Created, view: View) -> Card:
    player = member_name(view, event.character.owner)
    return created_card(say("sheet-created", name=event.character.name, player=player), event, view)


def created_card(title: Markup, event: Created, view: View, *notices: Markup | None) -> Card:
    """Return a new character's sheet or, for those who may not read it, the `notices`."""
    character = event.character
    if not view.sees_everything:
        return Card([title, say("sheet-outside-rules") if event.is_irregular else None, *notices])

    lines = [title]
    if problems := _problems(character, event.rules):
        lines += [say("sheet-outside-rules"), problem_list(problems)]
    if event.faces:
        lines.append(say("sheet-dice", faces=event.faces))
    lines += _sheet_lines(character, event.rules, is_new=True)

    formulas = Button(say("tab-formulas"), OpenTab(character.id, Tab.FORMULAS))
    buttons = [formulas, *show_buttons(character)]
    if view.viewer and view.viewer.id == character.owner:
        buttons.insert(0, first_roll_button(event.rules))
    return Card(lines, buttons, portrait=character.portrait)


def _problems(character: Character, rules: Rules) -> list[Refusal]:
    """Return the creation rules that a character breaks. An NPC is bound by none."""
    return list(game_of(rules).schema.problems(character.sheet)) if character.owner else []


@render_event.register
def render_edited(event: Edited, view: View) -> Card:
    card = edit_card(say("sheet-edited", name=event.before.name), event, view)
    notes = event.before.notes
    is_lost = view.controls(event.who) and notes not in event.after.notes
    return Card([*card.lines, say("sheet-notes-lost", notes=notes) if is_lost else None])


@singledispatch
def edit_row(event: Edited) -> Markup | None:
    """Return a new level in one line, for the party's card. Any other edit is told in full."""
    return None


@render_event.register
def render_group_edited(event: GroupEdited, view: View) -> Card:
    rows = [edit_row(edit) for edit in event.edits]
    if view.viewer is None and all(rows):
        title = say("sheets-levelled", count=len(rows))
        return Card([title, *rows], [Button(say("sheets-details"), Open(view.id))])

    lines = [line for edit in event.edits for line in render_event(edit, view).lines]
    return Card([say("sheets-edited", names=some_names(event.subjects)), *lines])


def edit_card(title: Markup, event: Edited, view: View, *details: Markup | None) -> Card:
    """Return what an edit changed, and any creation rule that it has newly broken."""
    lines = [join(title, quoted(event.reason)), *details]
    lines += render_changes(event.before, event.after, event.rules, view.hides_totals(event.who))

    had = [problem.args for problem in _problems(event.before, event.rules)]
    if new := [each for each in _problems(event.after, event.rules) if each.args not in had]:
        lines += [say("sheet-edit-outside-rules"), problem_list(new)]
    return Card([*lines, say("sheet-edit-unseen") if view.is_confided else None])


def edit_preview(before: Character, after: Character, rules: Rules) -> Markup:
    """Return what an edit would change, on one line and with no bold, for autocomplete."""
    # Small print may hold a time, which only a message can show.
    lines = render_changes(before, after, rules)
    changes = join(*(line for line in lines if not line.startswith("-#")))
    return Markup(changes.replace("**", "")) or say("sheet-unchanged")


def draft_preview(character: Character, rules: Rules) -> Markup:
    """Return the first rule that a new sheet would break or else what it leaves unspent."""
    for problem in game_of(rules).schema.problems(character.sheet):
        return join("⚠️", refusal_text(problem), by=" ")
    left = [render_fact(f) for f in sheet_facts(character.sheet, rules) if f.section == "unspent"]
    return say("sheet-unspent", points=left) if left else say("sheet-complete")


@render_event.register
def render_chosen(event: Chosen, view: View) -> Card:
    player = member_name(view, event.who.owner)
    return Card([say("sheet-chosen", player=player, name=event.who.name)])


@render_event.register
def render_retired(event: Retired, view: View) -> Card:
    back = Button(say("sheet-bring-back"), BringBack(view.id))
    successor = say("sheet-succeeded", name=event.successor.name) if event.successor else None
    return Card([say("sheet-retired", name=event.who.name), successor], [back])
