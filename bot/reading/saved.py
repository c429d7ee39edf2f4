"""Keep a line as its terms, and take them up again without reading anything."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from bot.core.saved import SavedTerm, SavedTerms
from bot.grammar.grammar import Grammar, Hole
from bot.grammar.terms import Reading, Term


def saved(terms: Sequence[Term]) -> SavedTerms:
    """Return terms in the form in which they are stored."""
    return tuple(
        SavedTerm(term.slot, term.code, {hole: _plain(v) for hole, v in term.values.items()})
        for term in terms
    )


def _plain(value: Any) -> Any:
    if isinstance(value, Reading):
        return {"terms": [asdict(term) for term in saved(value.terms)]}
    return [_plain(each) for each in value] if isinstance(value, list) else value


def restored(terms: Sequence[SavedTerm], grammar: Grammar) -> Reading:
    """Return the reading that stored terms stand for. It has no line, so its spans are empty."""
    return Reading([_term(each, grammar) for each in terms], grammar=grammar.name)


def _term(term: SavedTerm, grammar: Grammar) -> Term:
    values = {name: _value(value, grammar.holes[name]) for name, value in term.values.items()}
    return Term(term.slot, term.code, values)


def _value(value: Any, hole: Hole) -> Any:
    if isinstance(value, dict):
        return restored([SavedTerm(**each) for each in value["terms"]], hole.grammars()[0])
    return [_value(each, hole) for each in value] if isinstance(value, list) else value
