"""A character's sheet, the list of them, and what is told when one changes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.core import names
from bot.core.context import Context
from bot.core.games import game_of
from bot.core.registry import System
from bot.core.stored import Rules
from bot.core.table import Character, Table
from bot.core.view import View
from bot.features.characters.sheets.groups import GroupEdited
from bot.features.characters.sheets.play import Chosen, Created, Edited, Retired, held_pools
from bot.text.line import key
from bot.text.words import word_set
from bot.ui.actions import member_name, render_event
from bot.ui.card import Button, Card
from bot.ui.facts import Fact
from bot.ui.layout import lay_out, render_fact
from bot.ui.markup import Markup, bold, join, number, signed
from bot.ui.people import some_names
from bot.ui.pools import reading
from bot.ui.presses import Press
from bot.ui.refusals import problem_list, refusal_text
from bot.ui.steps import first_roll_button
from bot.ui.style import sheet_facts
from bot.ui.words import quoted, say

_BELONGINGS = ("feats", "abilities", "gear", "spells")


class SheetPage(Press, code="sheet"):
    character: int
    is_shown: bool
    page: int = 0


class BringBack(Press, code="bring-back"):
    entry: int


def sheet_card(table: Table, character: Character, is_shown: bool = False) -> Card:
    """`is_shown` is for the copy that its owner shows to the table, which has no secret."""
    if is_shown:
        lines = lay_out(list(_public_facts(table, character)), is_explained=False)
    else:
        lines = sheet_lines(character, table.rules)
    return Card(
        [heading(table, character), *lines],
        [] if is_shown else show_buttons(character),
        portrait=character.portrait,
        turn_to=partial(SheetPage, character.id, is_shown),
    )


def show_buttons(character: Character) -> list[Button]:
    """An NPC first appears through an action, which the journal keeps."""
    show = Button(say("sheet-show"), SheetPage(character.id, is_shown=True))
    return [] if character.is_hidden else [show]


def heading(table: Table, character: Character) -> Markup:
    owner = table.member(character.owner)
    return join(
        bold(character.name),
        say("npc") if character.owner is None else owner.name if owner else None,
        say("retired") if character.is_retired else None,
        say("absent") if character.is_absent else None,
    )


def facts_of(character: Character, rules: Rules) -> list[Fact]:
    """An NPC has no budget, and so nothing left to spend."""
    facts = sheet_facts(character.sheet, rules)
    return [each for each in facts if character.owner or each.section != "unspent"]


def sheet_lines(character: Character, rules: Rules, is_new: bool = False) -> Iterator[Markup]:
    yield from lay_out(facts_of(character, rules), is_explained=is_new)
    if character.notes:
        yield say("sheet-notes", notes=character.notes)


def _public_facts(table: Table, character: Character) -> Iterator[Fact]:
    """Yield what the table may read of a sheet: no secret thing, and no total that it hides."""
    for fact in facts_of(character, table.rules):
        if _is_thing(fact) and character.has_secret_thing(fact.total):
            continue
        if table.totals_hidden_since is None or not _is_discreet(fact, character):
            yield fact
        elif _is_thing(fact):
            yield replace(fact, value=_uncounted(fact))


def _is_thing(fact: Fact) -> bool:
    """Return whether a fact tells of a thing, rather than of money or a pool."""
    is_held = bool(fact.total) and fact.section in (*_BELONGINGS, "hand")
    return is_held and fact.total not in word_set("thing.money")


def _is_discreet(fact: Fact, character: Character) -> bool:
    """Return whether a fact tells of a total that a table may keep off its public cards."""
    pool = character.sheet.pool_specs.get(fact.total)
    return bool(fact.total) and (pool is None or pool.is_discreet or _is_thing(fact))


def _uncounted(fact: Fact) -> Markup:
    """Return what a thing's fact says besides how many there are."""
    return Markup(fact.value.removeprefix(f"×{number(fact.left)}").lstrip())


def list_card(ctx: Context) -> Card:
    table = ctx.table
    players = [each for each in names.known(ctx, retired=True) if each.owner is not None]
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
    """Pools, defences, conditions and madnesses on one line."""
    sheet = character.sheet
    return join(
        *map(reading, held_pools(sheet)),
        *[
            join(fact.label, fact.value, by=" ")
            for fact in sheet_facts(sheet, rules)
            if fact.is_key or fact.section in ("conditions", "madness")
        ],
    )


@render_event.register
def render_created(event: Created, view: View) -> Card:
    player = member_name(view, event.character.owner)
    return created_card(say("sheet-created", name=event.character.name, player=player), event, view)


def created_card(title: Markup, event: Created, view: View, *notices: Markup | None) -> Card:
    """The table reads the `notices` in place of the sheet. An NPC has no rules to break."""
    character = event.character
    if not view.sees_everything:
        return Card([title, say("sheet-outside-rules") if event.is_irregular else None, *notices])
    problems = list(game_of(event.rules).problems(character.sheet)) if character.owner else []
    lines = [title, say("sheet-outside-rules") if problems else None]
    faces = join(*map(str, event.faces), by=", ")
    lines += [problem_list(problems), *([say("sheet-dice", faces=faces)] if faces else [])]
    show = show_buttons(character)
    is_own = view.viewer is not None and view.viewer.id == character.owner
    buttons = [first_roll_button(System(event.rules.kind)), *show] if is_own else show
    return Card(
        [*lines, *sheet_lines(character, event.rules, is_new=True)],
        buttons,
        portrait=character.portrait,
    )


@render_event.register
def render_edited(event: Edited, view: View) -> Card:
    card = edit_card(say("sheet-edited", name=event.before.name), event, view)
    notes = event.before.notes
    is_lost = view.controls(event.who) and notes not in event.after.notes
    return Card([*card.lines, say("sheet-notes-lost", notes=notes) if is_lost else None])


@render_event.register
def render_group_edited(event: GroupEdited, view: View) -> Card:
    lines = [line for edit in event.edits for line in render_event(edit, view).lines]
    return Card([say("sheets-edited", names=some_names(event.subjects)), *lines])


def edit_card(title: Markup, event: Edited, view: View, *details: Markup | None) -> Card:
    game = game_of(event.rules)
    had = [problem.args for problem in game.problems(event.before.sheet)]
    new = [problem for problem in game.problems(event.after.sheet) if problem.args not in had]
    warning = (
        [say("sheet-edit-outside-rules"), problem_list(new)] if new and event.after.owner else []
    )
    moved = differences(event.before, event.after, event.rules, view.hides_totals(event.who))
    unseen = say("sheet-edit-unseen") if view.is_confided else None
    title = join(title, quoted(event.reason))
    return Card([title, *details, *moved, *_replaced(event), *warning, unseen])


def _replaced(event: Edited) -> Iterator[Markup]:
    """What lost its place on the sheet to something else."""
    belongings = game_of(event.rules).belongings
    had = {each.slot: each.name for each in belongings(event.before.sheet)}
    for each in belongings(event.after.sheet):
        if key(had.get(each.slot, each.name)) != key(each.name):
            yield say("gear-replaced", old=had[each.slot], new=each.name)


def edit_preview(before: Character, after: Character, rules: Rules) -> Markup:
    """For autocomplete, which has no bold."""
    moved = join(*differences(before, after, rules))
    return Markup(moved.replace("**", "")) or say("sheet-unchanged")


def draft_preview(character: Character, rules: Rules) -> Markup:
    problem = next(game_of(rules).problems(character.sheet), None)
    if problem:
        return join("⚠️", refusal_text(problem), by=" ")
    return unspent(character, rules) or say("sheet-complete")


def unspent(character: Character, rules: Rules) -> Markup:
    left = [render_fact(f) for f in sheet_facts(character.sheet, rules) if f.section == "unspent"]
    return say("sheet-unspent", points=left) if left else Markup("")


def differences(
    before: Character, after: Character, rules: Rules, hides_totals: bool = False
) -> Iterator[Markup]:
    """Every value that an edit moved, and whatever it added or took away."""
    if before.name != after.name:
        yield say("sheet-renamed", name=after.name)
    if before.is_absent != after.is_absent:
        yield say("sheet-now-absent" if after.is_absent else "sheet-now-present")
    old, new = (
        {(f.section, f.label): f for f in sheet_facts(c.sheet, rules)} for c in (before, after)
    )
    # What was put on or taken off comes before the values that it moved.
    for slot in sorted({**new, **old}, key=lambda slot: slot[0] not in _BELONGINGS):
        was, now = old.get(slot), new.get(slot)
        if slot[0] == "unspent" or (was and now and was.value == now.value):
            continue
        fact = new.get(slot) or old[slot]
        # A thing that comes or goes whole tells no total but what it moved.
        is_whole = _is_thing(fact) and not (was and now)
        if hides_totals and _is_discreet(fact, after) and not is_whole:
            yield from _differences_without_totals(fact, was, now)
        elif was and now:
            values = was.value, now.value
            one = "×1" if any(each.startswith("×") for each in values) else None
            first, then = (v if v[:1] == "×" else join(one, v, by=" ") or "—" for v in values)
            moved = say("sheet-moved", label=now.label, before=first, after=then)
            # What is typed is an attribute's base, and what is shown has its modifiers too.
            is_explained = slot[0] == "primaries" and not after.secret_things
            yield join(moved, now.formula if is_explained else None, by=" ")
        else:
            text = join(fact.label, fact.value, by=" ")
            yield say("sheet-gained" if now else "sheet-lost", text=text)
    if before.notes != after.notes:
        yield say("sheet-notes-changed")
    if before.portrait != after.portrait:
        yield say("sheet-portrait-changed")


def _differences_without_totals(fact: Fact, was: Fact | None, now: Fact | None) -> Iterator[Markup]:
    """Yield how much a total moved, and what else changed in a thing, but never what is left."""
    if points := (now.left if now else 0) - (was.left if was else 0):
        yield join(fact.label, bold(signed(points)), by=" ")
    if _is_thing(fact) and was and now and _uncounted(was) != _uncounted(now):
        before, after = _uncounted(was) or "—", _uncounted(now) or "—"
        yield say("sheet-moved", label=fact.label, before=before, after=after)


@render_event.register
def render_chosen(event: Chosen, view: View) -> Card:
    player = member_name(view, event.who.owner)
    return Card([say("sheet-chosen", player=player, name=event.who.name)])


@render_event.register
def render_retired(event: Retired, view: View) -> Card:
    back = Button(say("sheet-bring-back"), BringBack(view.id))
    successor = say("sheet-succeeded", name=event.successor.name) if event.successor else None
    return Card([say("sheet-retired", name=event.who.name), successor], [back])
