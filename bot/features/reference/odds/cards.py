"""The answer of `/probabilidad`."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import singledispatch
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
def answer_card(question: object, answer: Any) -> tuple[Card, Odds]:
    """The card, and the odds to chart. Each kind of question registers its own."""
    raise NotImplementedError


@singledispatch
def question_preview(question: object) -> Markup:
    raise NotImplementedError


@question_preview.register
def preview_roll_question(question: RollQuestion) -> Markup:
    return join(throws.planned(question.roll), planned_stake(question.stake))


@answer_card.register(RollQuestion)
def roll_odds_card(question: RollQuestion, answer: Mapping[Way, Odds]) -> tuple[Card, Odds]:
    roll, character, odds = question.roll, question.character, answer[question.asked]
    name = character.name if character else None
    headline = say("odds-mean", mean=decimal(odds.mean))
    if odds.success is not None:
        headline = say("odds-success", chance=percent(odds.success))
    is_blank = character is None and bool(roll.named_modifiers)
    ways = {way: answer[way] for way in question.ways}
    return Card(
        [
            join(headline, say("odds-each-repeat") if question.repeats else None, by=" "),
            join(name, throws.planned(roll), planned_stake(question.stake)),
            _spread(odds),
            _thresholds(odds) if odds.success is None else None,
            *style_of(question.game).compared(roll, ways, sheet_of(character)),
            say("no-sheet", notes=say("no-sheet-scores")) if is_blank else None,
            _legend(odds),
        ]
    ), odds


@question_preview.register
def preview_attack_question(question: AttackQuestion) -> Markup:
    return join(means_name(question.means), question_preview(question.check))


@answer_card.register(AttackQuestion)
def render_attack_answer(
    question: AttackQuestion, answer: tuple[Mapping[Way, Odds], Mapping[int, Fraction]]
) -> tuple[Card, Odds]:
    (card, odds), amounts = roll_odds_card(question.check, answer[0]), answer[1]
    (headline, _, *rest), check = card.lines, question.check
    value = check.roll.difficulty
    against = (
        None
        if value is None
        else say("odds-against", score=score_label(question.defence), value=value)
    )
    harm, health, target = question.harm, question.health, question.target
    is_known = harm.moves_health and not harm.heals and odds.success is not None
    mean = sum((amount * chance for amount, chance in amounts.items()), Fraction())
    downs = sum(
        (chance for amount, chance in amounts.items() if amount >= (health or 0)), Fraction()
    )
    lines = [
        headline,
        join(
            join(check.character.name if check.character else None, target, by=" → "),
            means_name(question.means, harm.heals),
        ),
        join(throws.planned(check.roll.untested()), planned_stake(check.stake), against),
        say("odds-damage", mean=decimal(mean)) if is_known else None,
        say("odds-downs", name=target, chance=percent(downs)) if is_known and health else None,
        say("odds-secret-target", name=target) if target and health is None else None,
        say("odds-provoking") if question.is_provoking else None,
    ]
    return replace(card, lines=[*lines, *rest]), odds


def _legend(odds: Odds) -> Markup:
    is_grouped = any(band.low != band.high for band in odds.bands)
    bars = say("odds-bars-grouped" if is_grouped else "odds-bars")
    return say("odds-legend" if odds.success is None else "odds-legend-success", bars=bars)


def _spread(odds: Odds) -> Markup:
    if odds.bounds and odds.bounds[0] == odds.bounds[1]:
        return say("odds-constant", total=odds.bounds[0])
    parts = [say("odds-endless")]
    if odds.bounds:
        parts = [say("odds-bounds", low=odds.bounds[0], high=odds.bounds[1])]
    if odds.usual != odds.bounds:
        parts.append(say("odds-usual", low=odds.usual[0], high=odds.usual[1]))
    return join(*parts, None if odds.success is None else _mean(odds))


def _thresholds(odds: Odds) -> Markup | None:
    step = -(-len(odds.bands) // _MOST_THRESHOLDS)
    rows = [
        join(bold(number(band.low)), percent(band.at_least), by=": ")
        for band in odds.bands[step::step]
    ]
    return say("odds-at-least", totals=join(*rows)) if rows else None


def _mean(odds: Odds) -> Markup:
    return say("odds-average", mean=decimal(odds.mean))


def worth(odds: Odds) -> Fraction:
    return odds.mean if odds.success is None else odds.success


def figure(odds: Odds) -> Markup:
    return _mean(odds) if odds.success is None else percent(odds.success)


def odds_chart(odds: Odds) -> Chart:
    return Chart(say_plain("odds-chart"), [_bar(band) for band in odds.bands])


def _bar(band: Band) -> Bar:
    share = band.chance * 100
    caption = f"{int(share + Fraction(1, 2))}%" if share >= 1 else "<1%"
    return Bar(str(band.low), float(band.chance), caption, float(band.passing))
