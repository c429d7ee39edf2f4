"""The facts that the sheets of every game have."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core.stored import Sheet
from bot.core.things import Belonging
from bot.text.line import key
from bot.ui.effects import state_details
from bot.ui.markup import Markup, escape, join, number
from bot.ui.pools import amount, bar, consequence
from bot.ui.words import say, score_label
from mechanics.pools import HEALTH, LUCK_POINTS, MAGIC_POINTS, SANITY, Gauge
from mechanics.sheet import INSANE, Modifiers
from mechanics.states import Scale

_UNNAMED = ("base", "sheet")


@dataclass(frozen=True, slots=True)
class Fact:
    """`FIS 2 · Alto` is a label, a value and a detail."""

    section: str
    label: Markup
    value: str = ""
    detail: Markup | None = None
    bar: Markup | None = None
    # Whether the GM wants it at a glance, in the list of the party.
    is_key: bool = False
    # Where the value comes from: `= 3 + FIS 2 + COM 3`.
    formula: Markup | None = None
    # The key of the pool or stack that it tells of, and what is left of that.
    total: str = ""
    left: int = 0


def pool_fact(gauge: Gauge, formula: Markup | None = None) -> Fact:
    has_bar = gauge.reserve in (HEALTH, MAGIC_POINTS, SANITY, LUCK_POINTS)
    drawn = bar(gauge) if has_bar else None
    fact = Fact("pools", score_label(gauge.reserve), amount(gauge), bar=drawn, formula=formula)
    return replace(fact, total=gauge.reserve, left=gauge.left)


def thing_fact(section: str, label: Markup, held: Belonging, *details: Markup | None) -> Fact:
    """Its count comes before its details."""
    thing = held.thing
    count = Markup(f"×{number(thing.count)}") if thing.count != 1 else None
    value = join(count, *details, by=" ")
    return Fact(section, label, value, total=key(held.name), left=thing.count)


def condition_facts(sheet: Sheet) -> Iterator[Fact]:
    if down := consequence(sheet.gauge(HEALTH), sheet.kind):
        yield Fact("conditions", down)
    for slot, state in sheet.conditions.items():
        name, total = (say("insane"), SANITY) if slot == INSANE else (escape(state.name), "")
        yield Fact("conditions", name, state_details(state), total=total)
    for scale in Scale:
        if names := [each.name for each in sheet.affinities.values() if each.scale is scale]:
            yield Fact(
                "affinities", say(f"takes-{scale.name.lower()}"), join(*names, by=", "), is_key=True
            )


def formula(parts: Modifiers) -> Markup | None:
    """Where a value comes from; nothing, if it is just one bare number."""
    written = [
        number(part.value)
        if part.source in _UNNAMED
        else join(score_label(part.source), number(part.value), by=" ")
        for part in parts
    ]
    if all(part.source in _UNNAMED for part in parts):
        return None
    return Markup(f"= {join(*written, by=' + ')}")


def aside(text: str) -> Markup:
    return Markup(f"· {escape(text)}")
