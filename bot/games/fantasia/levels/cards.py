"""A new level: its dice beforehand, and afterwards every value that it moved."""

from bot.core.games import game_of
from bot.core.library import Library
from bot.core.view import View
from bot.features.characters.sheets.cards import edit_card
from bot.games.fantasia.levels.play import Levelled
from bot.reading.sheets import improvement_of
from bot.ui import throws
from bot.ui.actions import render_event
from bot.ui.card import Card
from bot.ui.markup import Markup, join
from bot.ui.style import Prices
from bot.ui.words import say
from mechanics.fantasia.advancement import Gain, next_level
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.sheet import POOL_ATTRIBUTE, FantasiaSheet
from mechanics.sheet import Score


@render_event.register
def render_levelled(event: Levelled, view: View) -> Card:
    title = say("levelled", name=event.before.name)
    return edit_card(title, event, view, *map(_gain_line, event.gains))


def _gain_line(gain: Gain) -> Markup:
    dice = Markup(f"🎲 {throws.added(gain.faces)}") if gain.faces else None
    gained = say("level-gain", reserve=Score(gain.reserve), points=gain.points)
    return join(gained, dice, throws.modifiers((gain.attribute,)))


def prices(sheet: FantasiaSheet, rules: FantasiaRules, library: Library) -> Prices:
    def read(line: str) -> Markup:
        improvement_of(line, game_of(rules), [sheet])
        health, magic = (sheet.growth[reserve].dice for reserve in POOL_ATTRIBUTE)
        return say("price-level", level=next_level(sheet), health=health, magic=magic)

    return ["nivel"], read
