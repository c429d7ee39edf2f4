"""Spell terms out again, each in the first of its spellings."""

from collections.abc import Sequence
from functools import cache

from bot.grammar.grammar import HOLE, Grammar, Slot
from bot.grammar.terms import Term
from bot.grammar.vocabulary import Names


def spell(grammar: Grammar, terms: Sequence[Term], names: Names, quoted: bool = False) -> str:
    """Return the terms as text, in their order. `quoted` puts every new name in quotes."""
    return grammar.between.join(spell_term(grammar, term, names, quoted) for term in terms)


def spell_term(
    grammar: Grammar, term: Term, names: Names, quoted: bool = False, spelling: str = ""
) -> str:
    """Return one term as text, in the given spelling or else in its first."""
    parts = HOLE.split(spelling or spellings_of(grammar, term)[0])
    for index in range(1, len(parts), 2):
        parts[index] = grammar.holes[parts[index]].write(term[parts[index]], names, quoted)
    return "".join(parts)


def spellings_of(grammar: Grammar, term: Term) -> Sequence[str]:
    """Return the spellings of a term's code that have just its holes."""
    return _spellings_with(grammar.by_name[term.slot], term.code, frozenset(term.values))


@cache
def _spellings_with(slot: Slot, code: str, holes: frozenset[str]) -> Sequence[str]:
    return [each for each in slot.forms[code] if set(HOLE.findall(each)) == holes]
