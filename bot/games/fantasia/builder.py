"""The steps of a Fantasía character."""

from bot.core.games import AnyGame, game_of
from bot.core.library import Library, Shelf, shelved
from bot.features.shortcuts.builder.cards import library_option, points_left
from bot.ui.card import Option
from bot.ui.layout import lay_out
from bot.ui.style import Choice, Step, sheet_facts
from bot.ui.words import say, score_label, score_name, term
from mechanics.fantasia import creation
from mechanics.fantasia.editing import POOL_DICE
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.scores import PRIMARIES
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.fantasia.traits import Role
from mechanics.sheet import Score

_USUAL_DICE = range(7)
_ORIGINS = (Role.TRIBE, Role.PROFESSION)


def steps(sheet: FantasiaSheet, rules: FantasiaRules, library: Library, further: str) -> list[Step]:
    options = [
        Option(score_name(code), f"{code}=1", say(f"meaning-fantasia-{code}"), code in sheet.scores)
        for code in PRIMARIES
    ]
    clears = " ".join(f"{code}=0" for code in PRIMARIES)
    origin = [fact for fact in sheet_facts(sheet, rules) if fact.section in ("origin", "primaries")]
    return [
        Step(
            say("builder-attributes"),
            [say("builder-attributes-fantasia"), points_left(creation.points_left(sheet))],
            [Choice(say("builder-attributes"), options, clears)],
        ),
        Step(
            say("builder-origin"),
            [say("builder-origin-help"), *lay_out(origin)],
            [
                menu
                for role in _ORIGINS
                if (menu := _origin_menu(sheet, game_of(rules, library), role))
            ],
            forms=[(term(role), role.value) for role in _ORIGINS],
        ),
        Step(
            say("builder-growth"),
            [say("builder-growth-help"), say(f"builder-growth-{rules.starting_health}")],
            [_dice_menu(sheet, code) for code in POOL_DICE],
        ),
    ]


def _origin_menu(sheet: FantasiaSheet, game: AnyGame, role: Role) -> Choice | None:
    held = sheet.traits[role].name if role in sheet.traits else None
    entries = shelved(game.library, Shelf(role))
    options = [library_option(each, game, each.name == held) for each in entries]
    return Choice(term(role), options) if options else None


def _dice_menu(sheet: FantasiaSheet, code: str) -> Choice:
    reserve = POOL_DICE[code]
    options = [
        Option(
            say("builder-dice", score=score_label(code), count=dice, reserve=Score(reserve)),
            f"{code}={dice}",
            is_chosen=dice == sheet.growth[reserve].dice,
        )
        for dice in _USUAL_DICE
    ]
    return Choice(score_label(code), options)
