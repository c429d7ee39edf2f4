"""What a sheet says, as a list of facts that cards lay out and compare."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.core.stored import Sheet
from bot.text.line import key
from bot.ui.effects import state_details
from bot.ui.markup import Markup, escape, join, number, signed
from bot.ui.pools import render_bar, render_points
from bot.ui.words import has_message, say, score_label
from mechanics.schema import Schema
from mechanics.sheet import INSANE, Modifiers, add_up
from mechanics.states import Scale

# The sources that a formula shows as bare numbers.
_UNNAMED = ("base", "sheet")


@dataclass(frozen=True, slots=True)
class Fact:
    """One thing that a sheet says. `FIS 2 · Alto` is a label, a value and a detail."""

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


def pool_fact(sheet: Sheet, pool: str, formula: Markup | None, unfilled: Markup | None) -> Fact:
    """Return a pool's fact. One that is `unfilled` has that note for a bar and a maximum."""
    if unfilled:
        return Fact("pools", score_label(pool), number(0), unfilled, total=pool)
    gauge = sheet.gauge(pool)
    return Fact(
        "pools",
        score_label(pool),
        render_points(gauge),
        bar=render_bar(gauge) if sheet.pool_specs[pool].has_bar else None,
        formula=formula,
        total=pool,
        left=gauge.left,
    )


def condition_facts(sheet: Sheet) -> Iterator[Fact]:
    """Yield whether a character is down, its states, and how it takes each type of damage."""
    if sheet.health_pool and sheet.health.left == 0:
        yield Fact("conditions", say("health-down", game=sheet.kind))

    # A condition that comes of an empty pool gives that pool's total away.
    causes = {spec.condition_when_empty: pool for pool, spec in sheet.pool_specs.items()}
    for slot, state in sheet.conditions.items():
        name = say("insane") if slot == INSANE else escape(state.name)
        yield Fact("conditions", name, state_details(state), total=causes.get(slot, ""))

    for scale in Scale:
        if names := [each.name for each in sheet.affinities.values() if each.scale is scale]:
            label = say(f"takes-{scale.name.lower()}")
            yield Fact("affinities", label, join(*names, by=", "), is_key=True)


def number_facts(schema: Schema[Any], sheet: Sheet) -> Iterator[Fact]:
    """Yield a sheet's scores, its derived values, and the creation points that it has left."""

    def fact(section: str, code: str, is_key: bool = False) -> Fact:
        parts = schema.breakdown(sheet, code)
        value = add_up(parts)
        word = adjective(sheet.kind, section, value)
        detail = Markup(f"· {word}") if word else None
        if (modifier := schema.roll_modifier(sheet, code)) is not None:
            detail = Markup(f"({signed(modifier)})")
        formula = render_formula(parts) if len(parts) > 1 or parts[0].source != code else None
        formula = formula or written_formula(schema, sheet, code)
        return Fact(section, score_label(code), number(value), detail, None, is_key, formula)

    for group in schema.groups(sheet):
        # A score that is also a pool, as REC is, shows among the pools.
        codes = [code for code in group.codes if code not in sheet.pool_specs]
        yield from (fact(group.key, code) for code in codes)
    for derived in schema.derived:
        if derived.section:
            yield fact(derived.section, derived.code, derived.is_key)
    for name, points in schema.unspent(sheet).items():
        if points > 0:
            yield Fact("unspent", say(f"unspent-{name}"), number(points))


def written_formula(schema: Schema[Any], sheet: Sheet, code: str) -> Markup | None:
    """Return the formula that a table wrote for a value or a maximum, if it did."""
    formula = schema.written_formula(sheet, code)
    return Markup(f"= {escape(formula)}") if formula else None


def thing_fact(section: str, label: Markup, name: str, count: int, *details: Markup | None) -> Fact:
    """Return the fact of a thing, whose value is its count and then its details."""
    return Fact(section, label, join(times(count), *details, by=" "), total=key(name), left=count)


def times(count: int) -> Markup:
    """Return `×3` for three, and nothing for one."""
    return Markup("" if count == 1 else f"×{number(count)}")


def adjective(game: str, group: str, value: int) -> Markup | None:
    """Return the rulebook's word for a value in a group of scores, if it has one."""
    message = f"adjective-{game}-{group}-{str(value).replace('-', 'minus-')}"
    return say(message) if has_message(message) else None


def render_formula(parts: Modifiers) -> Markup | None:
    """Return where a value comes from, or None if it is made of bare numbers."""
    if all(part.source in _UNNAMED for part in parts):
        return None
    terms = [
        join(
            None if part.source in _UNNAMED else score_label(part.source),
            number(part.value),
            by=" ",
        )
        for part in parts
    ]
    return Markup(f"= {join(*terms, by=' + ')}")
