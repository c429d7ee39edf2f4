"""An improvement: its price beforehand, and afterwards every value that it moved."""

from collections.abc import Callable
from functools import singledispatch

from bot.features.advancement.play import Improved, Levelled
from bot.features.sheets.cards import edit_card
from bot.games.d6.facts import feat_name
from bot.games.d6.lines.advancement import read_upgrade
from bot.games.d6.lines.feats import feat_line, variants
from bot.games.fantasia.lines.sheets import check_level_line
from bot.text.line import Line
from bot.ui import throws
from bot.ui.actions import View, draw_event
from bot.ui.card import Card
from bot.ui.markup import Markup, join
from bot.ui.words import say, score_name
from mechanics.d6.advancement import Upgrade, price
from mechanics.d6.creation import budget, techniques
from mechanics.d6.feats import Dote, Feat
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTRIBUTES
from mechanics.d6.sheet import D6Sheet
from mechanics.fantasia.advancement import Gain, next_level
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.sheet import POOL_ATTRIBUTE, FantasiaSheet
from mechanics.pools import Reserve
from mechanics.sheet import BaseRules, BaseSheet

# The lines that a character could type, and how any line would be read.
Prices = tuple[list[str], Callable[[str], Markup]]


@draw_event.register
def _(event: Improved, view: View) -> Card:
    what = _upgrade_name(event.upgrade)
    return edit_card(say("improved", name=event.before.name, what=what, price=event.price), event)


@draw_event.register
def _(event: Levelled, view: View) -> Card:
    title = say("levelled", name=event.before.name)
    return edit_card(title, event, *map(_gain_line, event.gains))


def _gain_line(gain: Gain) -> Markup:
    dice = Markup(f"🎲 {throws.added(gain.faces)}") if gain.faces else None
    gained = say("level-gain", reserve=gain.reserve, points=gain.points)
    return join(gained, dice, throws.modifiers((gain.attribute,)))


def _upgrade_name(upgrade: Upgrade) -> Markup:
    return feat_name(upgrade) if isinstance(upgrade, Feat) else score_name(upgrade)


@singledispatch
def prices(sheet: BaseSheet, rules: BaseRules) -> Prices:
    raise NotImplementedError(type(sheet))


@prices.register
def _(sheet: D6Sheet, rules: D6Rules) -> Prices:
    def read(line: str) -> Markup:
        upgrade = read_upgrade(Line.read(line), sheet, rules)
        cost, left = price(sheet, upgrade), sheet.left(Reserve.EXPERIENCE)
        now = 0 if isinstance(upgrade, Feat) else sheet.scores.get(upgrade, 0)
        step = None if isinstance(upgrade, Feat) else say("price-step", now=now, then=now + 1)
        return join(
            say("price-short" if cost > left else "price", price=cost, left=left),
            join(_upgrade_name(upgrade), step, by=" "),
            say("price-free") if _is_still_free(sheet, rules, upgrade) else None,
        )

    offered = techniques(sheet, rules)
    kinds = sorted((variants(dote, offered) for dote in Dote), key=len)
    feats = [f"dote {feat_line(feat)}" for kind in kinds for feat in kind]
    return [*ATTRIBUTES, *offered, *feats], read


def _is_still_free(sheet: D6Sheet, rules: D6Rules, upgrade: Upgrade) -> bool:
    left = budget(sheet, rules)
    if isinstance(upgrade, Feat):
        return left.feats > 0 and not sheet.rank(upgrade.dote)
    return (left.attributes if upgrade in ATTRIBUTES else left.techniques) > 0


@prices.register
def _(sheet: FantasiaSheet, rules: FantasiaRules) -> Prices:
    def read(line: str) -> Markup:
        check_level_line(Line.read(line), sheet)
        health, magic = (sheet.growth[reserve].dice for reserve in POOL_ATTRIBUTE)
        return say("price-level", level=next_level(sheet), health=health, magic=magic)

    return ["nivel"], read
