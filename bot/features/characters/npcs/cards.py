"""NPCs, which only the GM is told of."""

from collections.abc import Sequence

from bot.core.stored import Rules, Sheet
from bot.core.table import Character
from bot.core.view import View
from bot.features.characters.npcs.play import NpcsCreated, NpcsRemoved
from bot.features.characters.sheets.cards import glance
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.editing import EditSheet, edit_button
from bot.ui.layout import lay_out
from bot.ui.markup import Markup, bold, join
from bot.ui.people import some_names
from bot.ui.pools import render_gauge
from bot.ui.style import sheet_facts
from bot.ui.words import say

_NUMBERS = ("derived", "saves", "secondaries", "values")
_LISTED = ("conditions", "affinities", "abilities", "gear", "spells")


@render_event.register
def render_npcs_created(event: NpcsCreated, view: View) -> Card:
    title = say("npcs-created", names=some_names(event.made), count=len(event.made))
    copied = say("npcs-copied") if event.is_copy else None
    lines = [title, *npc_lines(event.first.sheet, event.rules), copied, say("npcs-hidden")]
    return Card(lines, [edit_button(EditSheet(event.made[0].id))] if len(event.made) == 1 else [])


def npc_lines(sheet: Sheet, rules: Rules) -> list[Markup]:
    """Return an NPC's health and derived values on one line, and then what it has."""
    facts = list(sheet_facts(sheet, rules))
    numbers = [join(fact.label, fact.value, by=" ") for fact in facts if fact.section in _NUMBERS]
    gear = lay_out(fact for fact in facts if fact.section in _LISTED)
    health = render_gauge(sheet.health) if sheet.health_pool else None
    return [join(health, *numbers), *gear]


@render_event.register
def render_npcs_removed(event: NpcsRemoved, view: View) -> Card:
    return Card([say("npcs-removed", names=some_names(event.removed), count=len(event.removed))])


def npcs_card(npcs: Sequence[Character], rules: Rules) -> Card:
    """Return the GM's list of NPCs."""
    rows = [
        join(bold(each.name), say("npc-unseen") if each.is_hidden else None, glance(each, rules))
        for each in npcs
    ]
    empty = None if rows else say(f"npcs-none-{rules.kind}")
    return Card([say("npcs-title"), *rows, empty])
