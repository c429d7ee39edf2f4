"""An improvement: its price beforehand, and afterwards every value that it moved."""

from contextlib import suppress

from bot.core.games import game_of
from bot.core.library import Library, Shelf, shelved
from bot.core.view import View
from bot.features.characters.sheets.cards import edit_card
from bot.games.d6.advancement.play import Improved
from bot.games.d6.facts import feat_name
from bot.games.d6.reading.feats import feat_line
from bot.reading.sheets import improvement_of
from bot.ui.actions import render_event
from bot.ui.card import MENU_ROOM, Card
from bot.ui.markup import Markup, join
from bot.ui.style import Prices
from bot.ui.words import say, score_name
from mechanics.d6.advancement import Upgrade, price
from mechanics.d6.creation import budget, techniques
from mechanics.d6.feats import AnyFeat, Dote, HouseFeat, variants
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import ATTRIBUTES
from mechanics.d6.sheet import D6Sheet
from mechanics.pools import EXPERIENCE
from mechanics.refusal import Refusal


@render_event.register
def render_improved(event: Improved, view: View) -> Card:
    what = _upgrade_name(event.upgrade)
    return edit_card(
        say("improved", name=event.before.name, what=what, price=event.price), event, view
    )


def _upgrade_name(upgrade: Upgrade) -> Markup:
    return score_name(upgrade) if isinstance(upgrade, str) else feat_name(upgrade)


def prices(sheet: D6Sheet, rules: D6Rules, library: Library) -> Prices:
    def read(line: str) -> Markup:
        upgrade = improvement_of(line, game_of(rules, library), [sheet]).upgrade
        assert isinstance(upgrade, Upgrade)
        return _priced(sheet, rules, upgrade)

    return [*_offered(sheet, rules, library)], read


def upgrades(sheet: D6Sheet, rules: D6Rules, library: Library, is_gm: bool) -> dict[str, Markup]:
    found: dict[str, Markup] = {}
    left = sheet.left(EXPERIENCE)
    for line, upgrade in _offered(sheet, rules, library).items() if left else ():
        with suppress(Refusal):
            if len(found) < MENU_ROOM and price(sheet, upgrade) <= left:
                found[line] = _priced(sheet, rules, upgrade)
    return found


def _offered(sheet: D6Sheet, rules: D6Rules, library: Library) -> dict[str, Upgrade]:
    """Return everything that XP could buy, by the line that buys it."""
    offered = techniques(sheet, rules)
    own = [HouseFeat(each.name) for each in shelved(library, Shelf.FEAT)]
    kinds = sorted((variants(dote, offered) for dote in Dote), key=len)
    feats: list[AnyFeat] = [*own, *(feat for kind in kinds for feat in kind)]
    scores: dict[str, Upgrade] = {code: code for code in (*ATTRIBUTES, *offered)}
    return scores | {f"dote {feat_line(feat)}": feat for feat in feats}


def _priced(sheet: D6Sheet, rules: D6Rules, upgrade: Upgrade) -> Markup:
    cost, left = price(sheet, upgrade), sheet.left(EXPERIENCE)
    now = sheet.scores.get(upgrade, 0) if isinstance(upgrade, str) else None
    step = None if now is None else say("price-step", now=now, then=now + 1)
    return join(
        say("price-short" if cost > left else "price", price=cost, left=left),
        join(_upgrade_name(upgrade), step, by=" "),
        say("price-free") if _is_still_free(sheet, rules, upgrade) else None,
    )


def _is_still_free(sheet: D6Sheet, rules: D6Rules, upgrade: Upgrade) -> bool:
    left = budget(sheet, rules)
    if not isinstance(upgrade, str):
        return left.feats > 0 and all(each.dote != upgrade.dote for each in sheet.held_feats)
    return (left.attributes if upgrade in ATTRIBUTES else left.techniques) > 0
