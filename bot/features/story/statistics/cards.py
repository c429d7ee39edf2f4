"""The answer of `/estadisticas`."""

from collections.abc import Iterator

from bot.features.story.statistics.play import Score, Statistics
from bot.ui.card import Button, Card
from bot.ui.chances import decimal
from bot.ui.charts import Bar, Chart
from bot.ui.markup import Markup, bold, join, number
from bot.ui.presses import Press
from bot.ui.words import say, say_plain
from mechanics.fairness import FEWEST_FOR_EACH_FACE, Record, evenness, usual_counts

_MOST_CHARACTERS, _MOST_OTHER_DICE = 6, 5
_MOST_FACES_LISTED, _MOST_FACES_DRAWN = 20, 100
_UNUSUAL, _SUSPECT = 0.05, 0.001
# With fewer of each face expected, one that came up a third too often would usually pass.
_TELLING = 100
_STREAK = 2


class ShareStatistics(Press, code="stats"):
    """A filter of 0 is none."""

    character: int
    session: int
    sides: int


def statistics_card(found: Statistics, asked: ShareStatistics, sides: int | None) -> Card:
    character = found.table.characters.get(asked.character)
    title = join(
        say("stats-title", name=found.table.name),
        character.name if character else None,
        say("history-session", number=asked.session) if asked.session else None,
    )
    if not found.whole.rolls and sides is None:
        return Card([title, say("stats-empty")])
    lines = [
        title,
        _tally(found.whole),
        _prediction(found.whole.unaided),
        *(() if character else _characters(found)),
        *(_fairness(found, sides) if sides else ()),
        say("stats-own-view" if found.viewer else "stats-public-view"),
    ]
    may_share = found.viewer and found.may_be_shared
    return Card(lines, [Button(say("stats-share"), asked)] if may_share else [])


def _tally(score: Score) -> Markup:
    rolls = say("stats-rolls", count=score.rolls)
    if not score.successes + score.failures:
        return rolls
    successes = say("stats-successes", count=score.successes)
    return join(rolls, successes, say("stats-failures", count=score.failures))


def _prediction(record: Record) -> Markup | None:
    if not record.rolls:
        return None
    deviations = record.deviations
    if deviations is None:
        verdict = say("stats-luck-few")
    elif abs(deviations) < _STREAK:
        verdict = say("stats-luck-normal")
    else:
        verdict = say("stats-luck-good" if deviations > 0 else "stats-luck-bad")
    return join(_unaided(record, "stats-unaided"), verdict, by=" ")


def _unaided(record: Record, message: str) -> Markup:
    expected = decimal(record.expected)
    return say(message, successes=record.successes, rolls=record.rolls, expected=expected)


def _characters(found: Statistics) -> Iterator[Markup]:
    known = found.named
    for name, score in known[:_MOST_CHARACTERS]:
        record = _unaided(score.unaided, "stats-unaided-short") if score.unaided.rolls else None
        yield Markup(f"- {join(name, say('stats-rolls', count=score.rolls), record)}")
    if known[_MOST_CHARACTERS:]:
        yield say("stats-more", count=len(known) - _MOST_CHARACTERS)


def _fairness(found: Statistics, sides: int) -> Iterator[Markup]:
    counts = found.counts(sides)
    dice = sum(counts)
    yield say("stats-dice", count=dice, sides=sides)
    if dice and sides <= _MOST_FACES_LISTED:
        yield join(*[join(bold(str(f)), number(n), by=": ") for f, n in enumerate(counts, 1)])
    yield _verdict(counts)
    if face_chart(found, sides):
        low, high = usual_counts(dice, sides)
        yield say("stats-legend", low=low, high=high)
    others = sorted(found.faces.keys() - {sides}, key=lambda each: -found.faces[each].total())
    if others:
        yield say("stats-other-dice", dice=[f"d{each}" for each in others[:_MOST_OTHER_DICE]])


def _verdict(counts: list[int]) -> Markup:
    chance = evenness(counts)
    if chance is None:
        return say("stats-fair-few", needed=FEWEST_FOR_EACH_FACE * len(counts))
    if chance < _SUSPECT:
        return say("stats-fair-suspect")
    if chance < _UNUSUAL:
        return say("stats-fair-unusual", times=round(1 / chance))
    is_small = sum(counts) < _TELLING * len(counts)
    normal = say("stats-fair-normal", times=round(chance * 100))
    return join(normal, say("stats-fair-small") if is_small else None, by=" ")


def face_chart(found: Statistics, sides: int | None) -> Chart | None:
    if sides is None or sides not in found.faces or sides > _MOST_FACES_DRAWN:
        return None
    counts = found.counts(sides)
    bars = [Bar(str(face), count, str(count)) for face, count in enumerate(counts, 1)]
    return Chart(say_plain("stats-chart", sides=sides), bars, usual_counts(sum(counts), sides))
