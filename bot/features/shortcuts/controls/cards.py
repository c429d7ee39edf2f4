"""A sheet in tabs, each with what can be done from it."""

from collections.abc import Iterator
from functools import partial

from bot.core.context import Context
from bot.core.table import Character
from bot.features.characters.sheets.cards import (
    OpenTab,
    Tab,
    available_upgrades,
    facts_of,
    heading,
    show_buttons,
)
from bot.features.combat.attacks import strikes
from bot.features.combat.attacks.cards import means_name
from bot.features.shortcuts.controls.play import Verb, gifts, held_thing, takers
from bot.features.shortcuts.panel.cards import score_buttons
from bot.ui.card import Button, Card, Menu, Option, Tone
from bot.ui.editing import EditSheet, EditThing, edit_button
from bot.ui.effects import describe_stack
from bot.ui.layout import formulas, lay_out
from bot.ui.markup import Markup, escape, width
from bot.ui.presses import Press
from bot.ui.words import say, score_label

_GEAR = ("abilities", "gear", "hand", "spells")
_VALUE_ROOM = 100
# With half of a stack and all of it, these fill a menu.
_ROUND_AMOUNTS = (*range(1, 11), 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, 500, 1000)
# The page that a tab's button opens. With 0, it would share its id with «Anterior».
_FIRST_PAGE = -1


class Do(Press, code="do"):
    """A menu whose value is the verb's line or, once a gift's `thing` is known, who takes it."""

    character: int
    verb: Verb
    thing: str = ""


def sheet_tab(ctx: Context, character: Character, tab: Tab, gift: str = "", count: int = 1) -> Card:
    """Return one tab of a sheet. With `gift`, its menus ask who is to take how many of that."""
    rules, facts = ctx.table.rules, facts_of(character, ctx.table.rules)
    lines: list[Markup] = []
    match tab:
        case Tab.VALUES:
            lines += lay_out(fact for fact in facts if fact.section not in _GEAR)
        case Tab.GEAR:
            lines += lay_out(fact for fact in facts if fact.section in _GEAR)
        case Tab.FORMULAS:
            lines += formulas(facts)
        case Tab.NOTES if character.notes:
            lines.append(say("sheet-notes", notes=character.notes))
    is_in_play = not character.is_retired
    rolls = score_buttons(character, rules, score_label) if is_in_play and tab is Tab.VALUES else []
    editing = [edit_button(EditSheet(character.id))] if is_in_play else []
    menus = _gift_menus(ctx, character, gift, count) if gift else _menus(ctx, character, tab)
    return Card(
        [heading(ctx.table, character), *(lines or [say(f"tab-{tab}.empty")])],
        [*rolls, *show_buttons(character), *editing],
        [menu for menu in menus if menu.options] if is_in_play else [],
        portrait=character.portrait,
        tone=Tone.NEUTRAL,
        is_framed=True,
        tabs=[
            Button(
                say(f"tab-{each}"),
                OpenTab(character.id, each, _FIRST_PAGE),
                "primary" if each is tab else "secondary",
            )
            for each in Tab
            if ctx.game.has_gear or each is not Tab.GEAR
        ],
        turn_to=partial(OpenTab, character.id, tab),
    )


def _gift_menus(ctx: Context, giver: Character, gift: str, count: int) -> Iterator[Menu]:
    """Yield the menu of amounts, if there are several to give, and then that of who takes them."""
    held = held_thing(ctx, giver, gift).thing.count
    counting = Do(giver.id, Verb.COUNT, gift)
    if held > 1 and counting.fits:
        amounts = sorted({*(each for each in _ROUND_AMOUNTS if each < held), held // 2, held})
        options = [
            Option(say("do-give-count", count=each, held=held), str(each), is_chosen=each == count)
            for each in amounts
        ]
        yield Menu(say("do-count"), counting, options)

    others = [Option(escape(each.name), f"{each.id} {count}") for each in takers(ctx, giver)]
    prompt = say("do-give-whom", thing=describe_stack(gift, count))
    yield Menu(prompt, Do(giver.id, Verb.GIVE, gift), others)


def _menus(ctx: Context, character: Character, tab: Tab) -> Iterator[Menu]:
    def menu(verb: Verb, lines: dict[str, Markup]) -> Menu:
        options = [Option(text, line) for line, text in lines.items() if width(line) <= _VALUE_ROOM]
        return Menu(say(f"do-{verb}"), Do(character.id, verb), options)

    if tab is Tab.VALUES:
        yield menu(Verb.IMPROVE, available_upgrades(ctx, character))
        if ctx.is_gm:
            states = character.sheet.conditions
            yield menu(Verb.LIFT, {slot: escape(state.name) for slot, state in states.items()})
    elif tab is Tab.GEAR:
        usable = {
            line: means_name(means) or escape(line)
            for means, line in strikes.usual_attacks(ctx, character)
            if strikes.can_pay(character, means)
        }
        yield menu(Verb.USE, usable)
        yield menu(Verb.WIELD, {name: escape(name) for name in ctx.game.sheathed(character.sheet)})
        things = [g for g in gifts(ctx, character) if Do(character.id, Verb.GIVE, g).fits]
        yield menu(Verb.GIVE, {name: escape(name) for name in things})
        held = dict.fromkeys(belonging.name for belonging in ctx.game.belongings(character.sheet))
        options = [Option(escape(name), name) for name in held]
        yield Menu(say("form-edit-thing"), EditThing(character.id), options)
