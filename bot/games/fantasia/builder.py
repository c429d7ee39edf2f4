"""The builder's steps for a Fantasía character."""

from bot.core.games import AnyGame
from bot.core.library import Shelf, shelved
from bot.features.shortcuts.builder.cards import library_option
from bot.ui.building import Choice, Step, group_steps
from bot.ui.card import Option
from bot.ui.layout import lay_out
from bot.ui.style import sheet_facts
from bot.ui.words import say, score_label, term
from mechanics.fantasia.schema import POOL_DICE
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import ORIGINS
from mechanics.sheet import Score

_USUAL_DICE = range(7)


def steps(game: AnyGame, sheet: FantasiaSheet, further: str) -> list[Step]:
    """Return the steps for attributes, tribe and profession, and the dice of PV and PM."""
    [primaries] = game.schema.groups(sheet)
    growth = Step(
        say("builder-growth"),
        [say("builder-growth-help"), say(f"builder-growth-{game.rules.starting_health}")],
        [_dice_menu(sheet, code, pool) for code, pool in POOL_DICE.items()],
    )
    return [*group_steps(game, sheet, primaries), _origin_step(game, sheet), growth]


def _origin_step(game: AnyGame, sheet: FantasiaSheet) -> Step:
    menus = []
    for role in ORIGINS:
        held = sheet.traits[role].name if role in sheet.traits else None
        entries = shelved(game.library, Shelf(role))
        if options := [library_option(each, game, each.name == held) for each in entries]:
            menus.append(Choice(term(role), options))

    facts = [f for f in sheet_facts(sheet, game.rules) if f.section in ("origin", "primaries")]
    lines = [say("builder-origin-help"), *lay_out(facts)]
    return Step(say("builder-origin"), lines, menus, forms=[(term(r), r.value) for r in ORIGINS])


def _dice_menu(sheet: FantasiaSheet, code: str, pool: str) -> Choice:
    options = [
        Option(
            say("builder-dice", score=score_label(code), count=dice, reserve=Score(pool)),
            f"{code}={dice}",
            is_chosen=dice == sheet.growth[pool].dice,
        )
        for dice in _USUAL_DICE
    ]
    return Choice(score_label(code), options)
