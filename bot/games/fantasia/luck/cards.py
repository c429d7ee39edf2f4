"""Suerte: awards, and who has how much."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.table import Character
from bot.features.rolls.cards import quoted
from bot.games.fantasia.luck.play import Awarded
from bot.ui.actions import View, draw_event
from bot.ui.card import Card
from bot.ui.markup import join
from bot.ui.pools import reading
from bot.ui.presses import Press
from bot.ui.words import say
from mechanics.pools import Reserve


@dataclass(frozen=True)
class LuckPage(Press, code="luck"):
    page: int


@draw_event.register
def _(event: Awarded, view: View) -> Card:
    praise = join(say("luck-awarded", name=event.who.name), quoted(event.reason))
    if not view.reads_numbers(event.who):
        return Card([praise])
    return Card([praise, join(reading(event.pool), None if event.is_banked else say("luck-full"))])


def luck_card(session: int, characters: Sequence[Character]) -> Card:
    rows = [join(each.name, reading(each.sheet.gauge(Reserve.LUCK))) for each in characters]
    return Card([say("luck-title", session=session), *rows], turn_to=LuckPage)
