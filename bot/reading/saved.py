"""Store a line as its terms, and restore them without reading anything again."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

from bot.core.saved import SavedTerm, SavedTerms
from bot.grammar.grammar import Grammar, Hole
from bot.grammar.holes import ListOf
from bot.grammar.reader import exact_match, reading_of
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line, texts_of
from bot.grammar.vocabulary import Names, Vocabulary
from bot.grammar.writing import spell
from bot.text.names import checked_name
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

# A line may be longer as the bot spells it than it was typed.
MAX_WRITTEN = 2 * MAX_LENGTH


def saved(terms: Sequence[Term]) -> SavedTerms:
    """Return terms in the form in which they are stored."""
    return tuple(
        SavedTerm(term.slot, term.code, {hole: _to_json(term[hole]) for hole in term.values})
        for term in terms
    )


def _to_json(value: Any) -> Any:
    if isinstance(value, Reading):
        return {"terms": [asdict(term) for term in saved(value.terms)]}
    return [_to_json(each) for each in value] if isinstance(value, list) else value


def restored(terms: Sequence[SavedTerm], grammar: Grammar) -> Reading:
    """Return the reading that stored terms stand for. It has no line, so its spans are empty."""
    found = []
    for term in terms:
        values = {name: _from_json(term.values[name], grammar.holes[name]) for name in term.values}
        found.append(Term(term.slot, term.code, values))
    return Reading(found, grammar=grammar.name)


def _from_json(value: Any, hole: Hole) -> Any:
    if isinstance(value, dict):
        return restored([SavedTerm(**each) for each in value["terms"]], hole.grammars()[0])
    return [_from_json(each, hole) for each in value] if isinstance(value, list) else value


def read_back(terms: Sequence[Term], grammar: Grammar, names: Names) -> Reading | None:
    """Return terms as their canonical line reads, or None if no line would give them.

    A name that they took from the table counts as known, since it may have left the table since.
    """
    known = dict(names)
    for key, name in _table_names(terms, grammar):
        listed = known[key].entries if key in known else ()
        if name not in [value for _, value in listed]:
            # Its spelling may have passed to something else, which then gives way.
            others = [entry for entry in listed if texts_of(entry[0]) != texts_of(name)]
            known[key] = Vocabulary(partial(tuple, [*others, (checked_name(name), name)]))
    for quoted in False, True:
        text = spell(grammar, terms, known, quoted)
        with suppress(Refusal):
            match = exact_match(Line.of(text, MAX_WRITTEN), grammar, names=known)
            if match and match.whole == [tuple(terms)] and not match.line.comment:
                return restored(saved(reading_of(match).terms), grammar)
    return None


def _table_names(terms: Sequence[Term], grammar: Grammar) -> Iterator[tuple[str, str]]:
    """Yield each name that comes from one of the table's vocabularies, after that one's key."""
    for term in terms:
        for name, values in term.values.items():
            hole = grammar.holes[name]
            hole = hole.each if isinstance(hole, ListOf) else hole
            listed = values if isinstance(values, list) else [values]
            for value in listed:
                if isinstance(value, Reading):
                    yield from _table_names(value.terms, hole.grammars()[0])
                # A score that a table has added begins with a capital, which the book's never do.
                elif name != "score" or value[0].isupper():
                    yield from hole.table_names(value)
