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
    "skills",
    "values",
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
_SIDE_BY_SIDE = ("level", "primaries", "skills", "values", "secondaries", "derived", "saves")
_UNTITLED = ("attributes", "techniques", "derived")
# So that no line outgrows a page, however many facts share it.
_IN_A_ROW = 7
_FORMULAS_ROOM = 400


def lay_out(facts: Iterable[Fact], is_brief: bool = False) -> Iterator[Markup]:
    """Yield the lines of each section. With `is_brief`, those of plain numbers have no title."""
    for section, group in groupby(_ordered(facts), lambda fact: fact.section):
        is_titled = has_message(f"section-{section}") and not (is_brief and section in _UNTITLED)
        title = say(f"section-{section}") if is_titled else None
        yield from filter(None, _section_lines(section, title, list(group)))


def formulas(facts: Iterable[Fact]) -> list[Markup]:
    """Return a line for each derived value, with where it comes from."""
    derived = [fact for fact in _ordered(facts) if fact.formula]
    return [
        _shorten_formula(join(fact.label, fact.value, fact.formula, by=" ")) for fact in derived
    ]


def _ordered(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda fact: _SECTIONS.index(fact.section))


def render_fact(fact: Fact) -> Markup:
    return join(fact.bar, fact.label, fact.value, fact.detail, by=" ")


def _section_lines(section: str, title: Markup | None, facts: list[Fact]) -> list[Markup | None]:
    rendered = [render_fact(fact) for fact in facts]
    if section in _LISTED:
        first, *rest = _in_rows(rendered, by=", ")
        return [join(title, first, by=" "), *rest]
    if section in _SIDE_BY_SIDE:
        return [title, *_in_rows(rendered)]
    if section == "pools":
        with_bars = [render_fact(fact) for fact in facts if fact.bar]
        return [*with_bars, join(*(render_fact(fact) for fact in facts if not fact.bar))]
    if section == "techniques":
        return [title, *_best_first(facts)]
    return [title, *rendered]


def _best_first(facts: list[Fact]) -> Iterator[Markup]:
    """Yield scores from the best to the worst. Those that are equal share their adjective."""
    ordered = sorted(facts, key=lambda fact: -int(fact.value.replace("−", "-")))
    for detail, group in groupby(ordered, lambda fact: fact.detail):
        for row in _in_rows([join(fact.label, fact.value, by=" ") for fact in group], by=", "):
            yield join(row, detail, by=" ")


def _in_rows(parts: list[Markup], by: str = " · ") -> list[Markup]:
    return [join(*parts[at : at + _IN_A_ROW], by=by) for at in range(0, len(parts), _IN_A_ROW)]


def _shorten_formula(formula: Markup) -> Markup:
    """Return a formula, without its last terms if it is too long."""
    if width(formula) <= _FORMULAS_ROOM:
        return formula
    return Markup(f"{clip(formula, _FORMULAS_ROOM).rpartition(' + ')[0]} + …")
