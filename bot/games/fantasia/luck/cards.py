"""Suerte: awards, and who has how much."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.table import Character
from bot.core.view import View
from bot.games.fantasia.facts import unfilled_pool_note
from bot.games.fantasia.luck.play import Awarded
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.facts import pool_fact
from bot.ui.layout import render_fact
from bot.ui.markup import join
from bot.ui.pools import render_gauge
from bot.ui.words import quoted, say
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.pools import LUCK_POINTS, Rough


@render_event.register
def render_awarded(event: Awarded, view: View) -> Card:
    praise = join(say("luck-awarded", name=event.who.name), quoted(event.reason))
    if isinstance(event.pool, Rough):
        return Card([praise])
    return Card(
        [praise, join(render_gauge(event.pool), None if event.is_banked else say("luck-full"))]
    )


def luck_card(session: int, characters: Sequence[Character]) -> Card:
    rows = []
    for character in characters:
        sheet = FantasiaSheet.of(character.sheet)
        fact = pool_fact(sheet, LUCK_POINTS, None, unfilled_pool_note(sheet, LUCK_POINTS))
        rows.append(join(character.name, render_fact(replace(fact, bar=None))))
    return Card([say("luck-title", session=session), *rows])
