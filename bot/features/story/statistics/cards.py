"""The answer of `/estadisticas`."""

from collections.abc import Iterator

from bot.features.story.history.cards import filtered_title
from bot.features.story.statistics.play import Score, Statistics, can_be_shared
from bot.ui.card import Button, Card
from bot.ui.chances import decimal
from bot.ui.charts import Bar, Chart
from bot.ui.markup import Markup, bold, join, number
from bot.ui.presses import Press
from bot.ui.words import say, say_plain
from mechanics.fairness import FEWEST_FOR_EACH_FACE, SuccessTally, chi_squared_p_value, usual_counts

_MOST_CHARACTERS = 6
_MOST_OTHER_DICE = 5
_MOST_FACES_LISTED = 20
_MOST_FACES_DRAWN = 100
# How rarely fair dice must come out this uneven for the card to call it unusual, or suspect.
_UNUSUAL = 0.05
_SUSPECT = 0.001
# With fewer of each face expected, one that came up a third too often would usually pass.
_ENOUGH_FOR_EACH_FACE = 100
# How many standard deviations from the odds make a streak of good or bad luck.
_STREAK = 2


class ShareStatistics(Press, code="stats"):
    """Posts the statistics with these filters, where 0 is no filter."""

    character: int
    session: int
    sides: int


def statistics_card(found: Statistics, asked: ShareStatistics, sides: int | None) -> Card:
    """Return the card of some statistics, with the faces of the die that has those sides."""
    title = filtered_title("stats-title", found.table, asked.character, asked.session)
    if not found.whole.rolls and sides is None:
        return Card([title, say("stats-empty")])

    lines = [title, _totals_line(found.whole), _luck_line(found.whole.unaided)]
    if not asked.character:
        lines += _character_lines(found)
    if sides:
        lines += _fairness_lines(found, sides)
    lines.append(say("stats-own-view" if found.viewer else "stats-public-view"))
    may_share = found.viewer and can_be_shared(found.table, asked.character)
    return Card(lines, [Button(say("stats-share"), asked)] if may_share else [])


def _totals_line(score: Score) -> Markup:
    rolls = say("stats-rolls", count=score.rolls)
    if not (score.successes or score.failures):
        return rolls
    successes = say("stats-successes", count=score.successes)
    return join(rolls, successes, say("stats-failures", count=score.failures))


def _luck_line(record: SuccessTally) -> Markup | None:
    if not record.rolls:
        return None
    deviations = record.deviations
    if deviations is None:
        verdict = say("stats-luck-few")
    elif abs(deviations) < _STREAK:
        verdict = say("stats-luck-normal")
    else:
        verdict = say("stats-luck-good" if deviations > 0 else "stats-luck-bad")
    return join(_say_record("stats-unaided", record), verdict, by=" ")


def _say_record(message: str, record: SuccessTally) -> Markup:
    expected = decimal(record.expected)
    return say(message, successes=record.successes, rolls=record.rolls, expected=expected)


def _character_lines(found: Statistics) -> Iterator[Markup]:
    known = found.known_characters()
    for name, score in known[:_MOST_CHARACTERS]:
        record = _say_record("stats-unaided-short", score.unaided) if score.unaided.rolls else None
        yield Markup(f"- {join(name, say('stats-rolls', count=score.rolls), record)}")
    if len(known) > _MOST_CHARACTERS:
        yield say("stats-more", count=len(known) - _MOST_CHARACTERS)


def _fairness_lines(found: Statistics, sides: int) -> Iterator[Markup]:
    counts = found.face_counts(sides)
    dice = sum(counts)
    yield say("stats-dice", count=dice, sides=sides)
    if dice and sides <= _MOST_FACES_LISTED:
        yield join(*[join(bold(str(f)), number(n), by=": ") for f, n in enumerate(counts, 1)])
    yield _fairness_verdict(counts)
    if face_chart(found, sides):
        low, high = usual_counts(dice, sides)
        yield say("stats-legend", low=low, high=high)
    if others := [f"d{each}" for each in found.dice_by_use() if each != sides]:
        yield say("stats-other-dice", dice=others[:_MOST_OTHER_DICE])


def _fairness_verdict(counts: list[int]) -> Markup:
    chance = chi_squared_p_value(counts)
    if chance is None:
        return say("stats-fair-few", needed=FEWEST_FOR_EACH_FACE * len(counts))
    if chance < _SUSPECT:
        return say("stats-fair-suspect")
    if chance < _UNUSUAL:
        return say("stats-fair-unusual", times=round(1 / chance))
    is_small = sum(counts) < _ENOUGH_FOR_EACH_FACE * len(counts)
    normal = say("stats-fair-normal", times=round(chance * 100))
    return join(normal, say("stats-fair-small") if is_small else None, by=" ")


def face_chart(found: Statistics, sides: int | None) -> Chart | None:
    """Return the chart of one die's faces, unless it was never thrown or has too many."""
    if sides is None or sides not in found.faces or sides > _MOST_FACES_DRAWN:
        return None
    counts = found.face_counts(sides)
    bars = [Bar(str(face), count, str(count)) for face, count in enumerate(counts, 1)]
    return Chart(say_plain("stats-chart", sides=sides), bars, usual_counts(sum(counts), sides))
