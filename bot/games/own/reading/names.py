"""The vocabularies that a table's own rules give its lines."""

from collections.abc import Iterable
from functools import lru_cache

from bot.grammar.vocabulary import Names, Vocabulary
from bot.text.words import word_set
from mechanics.own.rules import NO_DICE, NumberRule, OwnRules

SCORES, ROLLS, DIFFICULTIES = "own score", "own roll", "own difficulty"
# The keys of the words that no rule may be named, since they mean something else in a roll's line.
RESERVED = word_set("own.reserved")


def vocabulary_of(rules: Iterable[NumberRule]) -> Vocabulary:
    """Return the name and the short name of each of some scores, with its code."""
    entries = [(text, rule.name) for rule in rules for text in (rule.name, rule.short) if text]
    return Vocabulary(lambda: entries)


@lru_cache(maxsize=256)
def roll_names(rules: OwnRules) -> Names:
    """Return the vocabularies of a roll's line: scores, named rolls and difficulties."""
    named_rolls = [rule.name for key, rule in rules.rolls.items() if key not in ("", NO_DICE)]
    return {
        SCORES: vocabulary_of(rules.numbers.values()),
        ROLLS: Vocabulary.of(named_rolls),
        DIFFICULTIES: Vocabulary.of([rule.name for rule in rules.difficulties.values()]),
    }
