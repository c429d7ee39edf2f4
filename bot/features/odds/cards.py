"""The answer of `/probabilidad`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from bot.features.odds.play import HorrorQuestion, RollQuestion, Way
from bot.features.rolls.cards import planned_stake
from bot.ui import throws
from bot.ui.card import Card
from bot.ui.chances import decimal, percent
from bot.ui.charts import Bar, Chart
from bot.ui.markup import Markup, bold, join, number, signed
from bot.ui.pools import reading
from bot.ui.presses import Press
from bot.ui.words import say, term
from mechanics.d6.checks import D6Test
from mechanics.d6.horror import Horror
from mechanics.d6.odds import Peril
from mechanics.fantasia.checks import Check
from mechanics.odds import Band, Odds
from mechanics.pools import Reserve

_MOST_THRESHOLDS = 11


@dataclass(frozen=True)
class PerilPage(Press, code="perils"):
    level: Horror
    modifier: int
    page: int


def roll_odds_card(question: RollQuestion, answer: Mapping[Way, Odds]) -> Card:
    roll, character, odds = question.roll, question.character, answer[question.asked]
    name = character.name if character else None
    headline = say("odds-mean", mean=decimal(odds.mean))
    if odds.success is not None:
        headline = say("odds-success", chance=percent(odds.success))
    is_blank = character is None and bool(roll.named_modifiers)
    compare = _modes if isinstance(roll, D6Test) else _luck
    return Card(
        [
            join(headline, say("odds-each-repeat") if question.repeats else None, by=" "),
            join(name, throws.planned(roll), planned_stake(question.stake)),
            _spread(odds),
            _thresholds(odds) if odds.success is None else None,
            *(compare(question, answer) if question.ways else ()),
            say("odds-naturals") if isinstance(roll, Check) and roll.naturals else None,
            say("no-sheet", notes=say("no-sheet-scores")) if is_blank else None,
            _legend(odds),
        ]
    )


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


def _worth(odds: Odds) -> Fraction:
    return odds.mean if odds.success is None else odds.success


def _mean(odds: Odds) -> Markup:
    return say("odds-average", mean=decimal(odds.mean))


def _figure(odds: Odds) -> Markup:
    return _mean(odds) if odds.success is None else percent(odds.success)


def _modes(question: RollQuestion, answer: Mapping[Way, Odds]) -> Iterator[Markup]:
    plain = [roll for roll, stake in question.ways if isinstance(roll, D6Test) and not stake]
    fortunate = {roll: answer[roll, stake] for roll, stake in question.ways if stake}
    worths = [_worth(answer[roll, None]) for roll in plain]
    for roll, worth in zip(plain, worths, strict=True):
        row = join(term(roll.mode), _figure(answer[roll, None]), by=": ")
        if min(worths) < worth == max(worths):
            row = say("odds-best" if worths.count(worth) == 1 else "odds-tied", mode=row)
        if roll in fortunate:
            row = join(row, say("odds-fortune", figure=_figure(fortunate[roll])))
        yield Markup(f"- {row}")


def _luck(question: RollQuestion, answer: Mapping[Way, Odds]) -> Iterator[Markup]:
    before = answer[question.ways[0]]
    yield say("odds-no-luck", figure=_figure(before))
    for points, way in enumerate(question.ways[1:], 1):
        odds = answer[way]
        gain = _worth(odds) - _worth(before)
        if before.success and not gain:
            break
        more = decimal(gain if odds.success is None else gain * 100)
        yield say("odds-luck", points=points, figure=_figure(odds), gain=more)
        before = odds
    if question.character:
        pool = reading(question.character.sheet.gauge(Reserve.LUCK))
        yield pool if before.success is None else join(pool, say("odds-luck-later"))


def horror_odds_card(question: HorrorQuestion, odds: Odds, perils: Sequence[Peril]) -> Card:
    modifier = signed(question.modifier)
    title = join(
        say("odds-horror", level=question.level, dice=question.level.dice),
        say("horror-situation", modifier=modifier) if question.modifier else None,
    )
    names = [each.name for each in question.characters] or [say("odds-blank-sheet")]
    rows = [
        join(
            say("odds-peril", name=name, loss=decimal(each.loss), chance=percent(each.madness)),
            say("odds-loses-all", chance=percent(each.loses_all)) if each.loses_all else None,
        )
        for name, each in zip(names, perils, strict=True)
    ]
    anyone = say("odds-anyone", chance=percent(odds.success or Fraction()))
    return Card(
        [title, anyone if len(rows) > 1 else None, *rows, say("odds-legend-horror")],
        turn_to=partial(PerilPage, question.level, question.modifier),
    )


def odds_chart(odds: Odds) -> Chart:
    return Chart([_bar(band) for band in odds.bands])


def _bar(band: Band) -> Bar:
    share = band.chance * 100
    caption = f"{int(share + Fraction(1, 2))}%" if share >= 1 else "<1%"
    return Bar(str(band.low), float(band.chance), caption, float(band.passing))
