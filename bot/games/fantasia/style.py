"""How La Fantasía Final reads on a card."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from bot.core.stored import Roll
from bot.features.reference.odds.cards import describe_odds, ranking_value
from bot.games.fantasia import builder, facts, rulebook
from bot.games.fantasia.levels import cards as levels
from bot.ui import throws
from bot.ui.chances import decimal
from bot.ui.markup import Markup, join, number
from bot.ui.pictures import Look, Pictures, emojis_for
from bot.ui.pools import render_gauge
from bot.ui.style import Style
from bot.ui.words import say, score_label, score_name
from mechanics.fantasia.checks import Check, Grade
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.scores import MOVEMENT
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.odds import Odds, Way
from mechanics.pools import LUCK_POINTS

_GRADES = {grade.value: grade for grade in Grade}


class FantasiaStyle(Style[FantasiaSheet, FantasiaRules, Check]):
    topics = rulebook.TOPICS
    figures = staticmethod(rulebook.figures)
    own_facts = staticmethod(facts.own_facts)
    pool_formula = staticmethod(facts.pool_formula)
    unfilled_pool_note = staticmethod(facts.unfilled_pool_note)
    steps = staticmethod(builder.steps)
    upgrades = levels.Levels()

    def dice(self, roll: Check) -> Markup:
        return Markup("2d")

    def scores(self, roll: Check) -> Sequence[str]:
        return [roll.score] if roll.score else []

    def subject(self, roll: Check) -> Markup | None:
        return score_name(roll.score) if roll.score else None

    def workings(self, roll: Check, pictures: Pictures | None) -> Markup:
        emojis = " ".join(emojis_for(pictures, Look.PLAIN, roll.faces)) if pictures else None
        faces = throws.with_luck_dice(emojis or throws.sum_of_faces(roll.faces), roll, pictures)
        return join(faces, throws.modifiers(roll.modifiers))

    def target(self, difficulty: int) -> Markup:
        if grade := _GRADES.get(difficulty):
            return say("target-grade", difficulty=difficulty, grade=grade)
        return say("target-fantasia", difficulty=difficulty)

    def natural(self, roll: Check) -> Markup | None:
        return None if roll.natural is None else say("roll-natural", total=sum(roll.faces))

    def compared(
        self, roll: Roll, ways: Mapping[Way, Odds], sheet: FantasiaSheet | None
    ) -> Iterator[Markup]:
        if ways:
            yield from _odds_with_luck([*ways.values()], sheet)
        if isinstance(roll, Check) and roll.naturals:
            yield say("odds-naturals")

    def turn_note(self, sheet: FantasiaSheet, rules: FantasiaRules) -> Markup | None:
        return join(score_label(MOVEMENT), number(sheet.value(MOVEMENT, rules)), by=" ")


def _odds_with_luck(by_points: list[Odds], sheet: FantasiaSheet | None) -> Iterator[Markup]:
    """Yield the odds with no Suerte, and then with each further point while it still helps."""
    yield say("odds-no-luck", figure=describe_odds(by_points[0]))
    for points, (before, odds) in enumerate(pairwise(by_points), 1):
        gain = ranking_value(odds) - ranking_value(before)
        if before.success and not gain:
            break
        more = decimal(gain if odds.success is None else gain * 100)
        yield say("odds-luck", points=points, figure=describe_odds(odds), gain=more)
    if sheet:
        pool = render_gauge(sheet.gauge(LUCK_POINTS))
        yield pool if by_points[0].success is None else join(pool, say("odds-luck-later"))


STYLE = FantasiaStyle()
