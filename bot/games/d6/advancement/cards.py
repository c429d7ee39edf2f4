"""An improvement: its price beforehand, and afterwards every value that it moved."""

from collections.abc import Iterator

from bot.core.games import AnyGame
from bot.core.library import Shelf, shelved
from bot.core.view import View
from bot.features.characters.sheets.cards import edit_card
from bot.games.d6.advancement.play import Improved
from bot.games.d6.facts import feat_name
from bot.games.d6.reading.feats import feat_line
from bot.ui.actions import render_event
from bot.ui.beats import Beat, tell_event
from bot.ui.card import Card
from bot.ui.markup import Markup, join
from bot.ui.style import UpgradeStyle
from bot.ui.words import say, score_name
from mechanics.d6.advancement import Upgrade, price
from mechanics.d6.creation import techniques
from mechanics.d6.feats import AnyFeat, Dote, HouseFeat, variants
from mechanics.d6.scores import ATTRIBUTES
from mechanics.d6.sheet import D6Sheet
from mechanics.pools import EXPERIENCE


@render_event.register
def render_improved(event: Improved, view: View) -> Card:
    what = _upgrade_name(event.upgrade)
    title = say("improved", name=event.before.name, what=what, price=event.price)
    return edit_card(title, event, view)


def _upgrade_name(upgrade: Upgrade) -> Markup:
    return score_name(upgrade) if isinstance(upgrade, str) else feat_name(upgrade)


class D6Upgrades(UpgradeStyle):
    def offers(self, game: AnyGame, sheet: D6Sheet) -> dict[str, Upgrade]:
        offered = techniques(sheet, game.rules)
        feats: list[AnyFeat] = [HouseFeat(each.name) for each in shelved(game.library, Shelf.FEAT)]
        # A menu is short, so the dotes with the most variants go last.
        for each in sorted((variants(dote, offered) for dote in Dote), key=len):
            feats += each
        scores: dict[str, Upgrade] = {code: code for code in (*ATTRIBUTES, *offered)}
        return scores | {f"dote {feat_line(feat)}": feat for feat in feats}

    def can_take(self, sheet: D6Sheet, upgrade: Upgrade, is_gm: bool) -> bool:
        return price(sheet, upgrade) <= sheet.left(EXPERIENCE)

    def describe(self, game: AnyGame, sheet: D6Sheet, upgrade: Upgrade) -> Markup:
        name, unspent = _upgrade_name(upgrade), game.schema.unspent(sheet)
        # What creation points still cover can be had for free, by an edit.
        if isinstance(upgrade, str):
            now = sheet.scores.get(upgrade, 0)
            name = join(name, say("price-step", now=now, then=now + 1), by=" ")
            is_free = unspent["attributes" if upgrade in ATTRIBUTES else "techniques"] > 0
        else:
            is_free = unspent["feats"] > 0 and all(f.dote != upgrade.dote for f in sheet.held_feats)

        cost, left = price(sheet, upgrade), sheet.left(EXPERIENCE)
        priced = say("price-short" if cost > left else "price", price=cost, left=left)
        return join(priced, name, say("price-free") if is_free else None)


@tell_event.register
def tell_improved(event: Improved, view: View) -> Iterator[Beat]:
    yield Beat("improved", event.who, _upgrade_name(event.upgrade))
