"""An improvement: its price beforehand, and afterwards every value that it moved."""

from bot.core.view import View
from bot.features.sheets.cards import edit_card
from bot.games.d6.advancement.play import Improved
from bot.games.d6.facts import feat_name
from bot.games.d6.lines.advancement import read_upgrade
from bot.games.d6.lines.feats import feat_line, variants
from bot.text.line import Line
from bot.ui.actions import draw_event
from bot.ui.card import Card
from bot.ui.markup import Markup, join
from bot.ui.style import Prices
from bot.ui.words import say, score_name
from mechanics.d6.advancement import Upgrade, price
from mechanics.d6.creation import budget, techniques
from mechanics.d6.feats import Dote, Feat
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTRIBUTES
from mechanics.d6.sheet import D6Sheet
from mechanics.pools import Reserve


@draw_event.register
def _(event: Improved, view: View) -> Card:
    what = _upgrade_name(event.upgrade)
    return edit_card(say("improved", name=event.before.name, what=what, price=event.price), event)


def _upgrade_name(upgrade: Upgrade) -> Markup:
    return feat_name(upgrade) if isinstance(upgrade, Feat) else score_name(upgrade)


def prices(sheet: D6Sheet, rules: D6Rules) -> Prices:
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
