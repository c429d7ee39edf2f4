"""Render the answer of `/probabilidad`, and its chart."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import singledispatch
from math import ceil
from typing import Any

from bot.core.table import sheet_of
from bot.features.combat.attacks.cards import means_name
from bot.features.dice.rolls.cards import planned_stake
from bot.features.reference.odds.play import AttackQuestion, RollQuestion
from bot.ui import throws
from bot.ui.card import Card
from bot.ui.chances import decimal, percent
from bot.ui.charts import Bar, Chart
from bot.ui.markup import Markup, bold, join, number
from bot.ui.style import style_of
from bot.ui.words import say, say_plain, score_label
from mechanics.odds import Band, Odds, Way

_MOST_THRESHOLDS = 11


@singledispatch
def render_answer(question: object, answer: Any) -> tuple[Card, Odds]:
    """Return a question's card, and the odds to chart. Each kind of question registers its own."""
    raise NotImplementedError


@singledispatch
def preview_question(question: object) -> Markup:
    """Return how a question was read, for autocomplete. Each kind registers its own."""
    raise NotImplementedError


@preview_question.register
def preview_roll_question(question: RollQuestion) -> Markup:
    return join(throws.describe_plan(question.roll), planned_stake(question.stake))


@render_answer.register(RollQuestion)
def render_roll_answer(question: RollQuestion, answer: Mapping[Way, Odds]) -> tuple[Card, Odds]:
    roll, character = question.roll, question.character
    odds = answer[question.asked]
    if odds.success is None:
        headline = say("odds-mean", mean=decimal(odds.mean))
    else:
        headline = say("odds-success", chance=percent(odds.success))

    lacks_sheet = character is None and roll.named_modifiers
    ways = {way: answer[way] for way in question.ways}
    lines = [
        join(headline, say("odds-each-repeat") if question.repeats else None, by=" "),
        join(character.name if character else None, preview_roll_question(question)),
        *_describe_outcomes(odds),
        _describe_range(odds),
        _describe_thresholds(odds) if odds.success is None else None,
        *style_of(question.game).compared(roll, ways, sheet_of(character)),
        say("no-sheet", notes=say("no-sheet-scores")) if lacks_sheet else None,
        _chart_legend(odds),
    ]
    return Card(lines), odds


@preview_question.register
def preview_attack_question(question: AttackQuestion) -> Markup:
    return join(means_name(question.means), preview_question(question.check))


@render_answer.register(AttackQuestion)
def render_attack_answer(
    question: AttackQuestion, answer: tuple[Mapping[Way, Odds], Mapping[int, Fraction]]
) -> tuple[Card, Odds]:
    """Return the card of the attack's roll, with the attack in place of its second line."""
    check, harm, target = question.check, question.harm, question.target
    check_answer, damage_odds = answer
    card, odds = render_roll_answer(check, check_answer)
    headline, _, *rest = card.lines

    against = None
    if check.roll.difficulty is not None:
        defence = score_label(question.defence)
        against = say("odds-against", score=defence, value=check.roll.difficulty)
    sides = join(check.character.name if check.character else None, target, by=" → ")
    lines = [
        headline,
        join(sides, means_name(question.means, harm.heals)),
        join(throws.describe_plan(check.roll.untested()), planned_stake(check.stake), against),
    ]

    if harm.moves_health and not harm.heals and odds.success is not None:
        mean = sum((amount * chance for amount, chance in damage_odds.items()), Fraction())
        lines.append(say("odds-damage", mean=decimal(mean)))
        if (health := question.health) and health.left:
            downing = [chance for amount, chance in damage_odds.items() if amount >= health.left]
            chance, pool = percent(sum(downing, Fraction())), score_label(health.reserve)
            lines.append(say("odds-downs", name=target, pool=pool, chance=chance))
    if target and question.health is None:
        lines.append(say("odds-secret-target", name=target))
    if question.is_provoking:
        lines.append(say("odds-provoking"))
    return replace(card, lines=[*lines, *rest]), odds


def _chart_legend(odds: Odds) -> Markup:
    is_grouped = any(band.low != band.high for band in odds.bands)
    bars = say("odds-bars-grouped" if is_grouped else "odds-bars")
    return say("odds-legend" if odds.success is None else "odds-legend-success", bars=bars)


def _describe_outcomes(odds: Odds) -> list[Markup]:
    """Return a line for each result. One that is named «Éxito» joins the unnamed successes."""
    chances: dict[Markup, Fraction] = {}
    for label, success, chance in odds.outcomes:
        outcome = throws.named_outcome(label, success)
        chances[outcome] = chances.get(outcome, 0) + chance
    return [
        say("odds-outcome", outcome=name, chance=percent(part)) for name, part in chances.items()
    ]


def _describe_range(odds: Odds) -> Markup:
    """Return the possible totals, the usual ones and, if the headline lacks it, the mean."""
    if odds.bounds and odds.bounds[0] == odds.bounds[1]:
        return say("odds-constant", total=odds.bounds[0])
    parts = [say("odds-endless")]
    if odds.bounds:
        parts = [say("odds-bounds", low=odds.bounds[0], high=odds.bounds[1])]
    if odds.usual != odds.bounds:
        parts.append(say("odds-usual", low=odds.usual[0], high=odds.usual[1]))
    return join(*parts, None if odds.success is None else _describe_mean(odds))


def _describe_thresholds(odds: Odds) -> Markup | None:
    """Return the chance of reaching each of a few evenly spaced totals."""
    step = ceil(len(odds.bands) / _MOST_THRESHOLDS)
    rows = [
        join(bold(number(band.low)), percent(band.at_least), by=": ")
        for band in odds.bands[step::step]
    ]
    return say("odds-at-least", totals=join(*rows)) if rows else None


def _describe_mean(odds: Odds) -> Markup:
    return say("odds-average", mean=decimal(odds.mean))


def ranking_value(odds: Odds) -> Fraction:
    """Return what ways of rolling are compared by: the chance of success, or else the mean."""
    return odds.mean if odds.success is None else odds.success


def describe_odds(odds: Odds) -> Markup:
    """Return the chance of success in words or, for a roll with no difficulty, the mean."""
    return _describe_mean(odds) if odds.success is None else percent(odds.success)


def odds_chart(odds: Odds) -> Chart:
    """Return a chart with a bar for each band of totals, on which successes stand out."""
    return Chart(say_plain("odds-chart"), [_bar(band) for band in odds.bands])


def _bar(band: Band) -> Bar:
    percentage = band.chance * 100
    caption = f"{int(percentage + Fraction(1, 2))}%" if percentage >= 1 else "<1%"
    return Bar(str(band.low), float(band.chance), caption, float(band.passing))
