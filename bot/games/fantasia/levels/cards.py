"""A new level: its dice beforehand, and afterwards every value that it moved."""

from collections import Counter
from collections.abc import Iterator

from bot.core.games import AnyGame
from bot.core.view import View
from bot.features.characters.sheets.cards import edit_card, edit_row
from bot.features.characters.sheets.changes import gained_things
from bot.games.fantasia.levels.play import Levelled
from bot.ui import throws
from bot.ui.actions import render_event
from bot.ui.beats import Beat, tell_event
from bot.ui.card import Card
from bot.ui.markup import Markup, join
from bot.ui.style import UpgradeStyle
from bot.ui.words import say
from mechanics.fantasia.advancement import Gain, next_level
from mechanics.fantasia.schema import LEVEL
from mechanics.fantasia.sheet import POOL_ATTRIBUTE, FantasiaSheet
from mechanics.fantasia.traits import ORIGINS
from mechanics.sheet import Modifier, Score


@render_event.register
def render_levelled(event: Levelled, view: View) -> Card:
    title = say("levelled", name=event.before.name)
    return edit_card(title, event, view, *map(_gain_line, event.gains))


@edit_row.register
def levelled_row(event: Levelled) -> Markup:
    """Return «**Terra** · nivel 2 · +9 PV · +6 PM», with whatever the level has taught."""
    level = FantasiaSheet.of(event.after.sheet).level
    return join(
        say("levelled-row", name=event.after.name, level=level),
        *map(_points_gained, event.gains),
        throws.modifiers(_raised_scores(event)),
        *gained_things(event.before, event.after, event.rules),
    )


def _raised_scores(event: Levelled) -> tuple[Modifier, ...]:
    """Return what the level has added to the modifiers of the tribe and the profession."""
    added: Counter[str] = Counter()
    before, after = (FantasiaSheet.of(each.sheet).traits for each in (event.before, event.after))
    for role in ORIGINS:
        if role in before and role in after:
            added.update(after[role].modifiers)
            added.subtract(before[role].modifiers)
    return tuple(Modifier(score, points) for score, points in added.items() if points)


def _points_gained(gain: Gain) -> Markup:
    return say("level-gain", reserve=Score(gain.reserve), points=gain.points)


def _gain_line(gain: Gain) -> Markup:
    dice = Markup(f"🎲 {throws.sum_of_faces(gain.faces)}") if gain.faces else None
    return join(_points_gained(gain), dice, throws.modifiers((gain.attribute,)))


class Levels(UpgradeStyle):
    def offers(self, game: AnyGame, sheet: FantasiaSheet) -> dict[str, None]:
        return {LEVEL: None}

    def can_take(self, sheet: FantasiaSheet, upgrade: None, is_gm: bool) -> bool:
        return is_gm

    def describe(self, game: AnyGame, sheet: FantasiaSheet, upgrade: None) -> Markup:
        health, magic = (sheet.growth[pool].dice for pool in POOL_ATTRIBUTE)
        return say("price-level", level=next_level(sheet), health=health, magic=magic)


@tell_event.register
def tell_levelled(event: Levelled, view: View) -> Iterator[Beat]:
    yield Beat("level", event.who, str(FantasiaSheet.of(event.after.sheet).level))
