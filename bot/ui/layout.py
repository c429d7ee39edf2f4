"""A sheet's facts in few lines: short ones share a line."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.ui.facts import Fact
from bot.ui.markup import Markup, clip, join, width
from bot.ui.words import has_message, say

_SECTIONS = (
    "pools",
    "conditions",
    "madness",
    "level",
    "origin",
    "attributes",
    "techniques",
    "primaries",
    "secondaries",
    "derived",
    "saves",
    "affinities",
    "feats",
    "abilities",
    "gear",
    "hand",
    "spells",
    "unspent",
    "other",
)
_LISTED = ("conditions", "feats", "unspent")
_SIDE_BY_SIDE = ("level", "primaries", "secondaries", "derived", "saves")
# So that no line outgrows a page, however many facts share it.
_IN_A_ROW = 7
_FORMULAS_ROOM = 400


def lay_out(facts: Iterable[Fact], is_explained: bool = False) -> Iterator[Markup]:
    for section, group in groupby(_ordered(facts), lambda fact: fact.section):
        rows = list(group)
        yield from filter(None, _section(section, rows))
        if notes := [join(f.label, f.formula, by=" ") for f in rows if is_explained and f.formula]:
            yield from (Markup(f"-# {line}") for line in _packed(notes))


def formulas(facts: Iterable[Fact]) -> list[Markup]:
    """Where each value comes from."""
    derived = [each for each in _ordered(facts) if each.formula]
    return [_cut(join(each.label, each.value, each.formula, by=" ")) for each in derived]


def _ordered(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: _SECTIONS.index(fact.section))


def render_fact(fact: Fact) -> Markup:
    return join(fact.bar, fact.label, fact.value, fact.detail, by=" ")


def _section(section: str, rows: list[Fact]) -> list[Markup | None]:
    title = say(f"section-{section}") if has_message(f"section-{section}") else None
    if section in _LISTED:
        first, *rest = _rows([*map(render_fact, rows)], by=", ")
        return [join(title, first, by=" "), *rest]
    if section in _SIDE_BY_SIDE:
        return [title, *_rows([*map(render_fact, rows)])]
    if section == "pools":
        counted = join(*[render_fact(fact) for fact in rows if not fact.bar])
        return [*[render_fact(fact) for fact in rows if fact.bar], counted]
    if section == "techniques":
        return [title, *_by_value(rows)]
    return [title, *map(render_fact, rows)]


def _by_value(rows: list[Fact]) -> Iterator[Markup]:
    """The best first, with those that are equal sharing their adjective."""
    ordered = sorted(rows, key=lambda fact: -int(fact.value.replace("−", "-")))
    for detail, group in groupby(ordered, lambda fact: fact.detail):
        for row in _rows([join(fact.label, fact.value, by=" ") for fact in group], by=", "):
            yield join(row, detail, by=" ")


def _rows(parts: list[Markup], by: str = " · ") -> list[Markup]:
    return [join(*parts[at : at + _IN_A_ROW], by=by) for at in range(0, len(parts), _IN_A_ROW)]


def _packed(notes: list[Markup]) -> list[Markup]:
    """On one line or, where many named modifiers make them long, each on its own and cut."""
    line = join(*notes)
    return [line] if width(line) <= _FORMULAS_ROOM else [*map(_cut, notes)]


def _cut(formula: Markup) -> Markup:
    if width(formula) <= _FORMULAS_ROOM:
        return formula
    return Markup(f"{clip(formula, _FORMULAS_ROOM).rpartition(' + ')[0]} + …")
