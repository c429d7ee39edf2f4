"""The vocabularies that a table's own rules give its lines."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from bot.grammar.vocabulary import Entry, Names, Vocabulary
from bot.text.words import phrases, word_set
from mechanics.own.planning import shape_of
from mechanics.own.rules import NO_DICE, NumberRule, OwnRules

SCORES, ROLLS, DIFFICULTIES = "own score", "own roll", "own difficulty"
POOL_DICE = "own pool dice"
_MOST_POOL_DICE = 20
# The keys of the words that no rule may be named, since they mean something else in a roll's line.
RESERVED = word_set("own.reserved")


def vocabulary_of(rules: Iterable[NumberRule]) -> Vocabulary:
    """Return the name and the short name of each of some scores, with its code."""
    entries = [(text, rule.name) for rule in rules for text in (rule.name, rule.short) if text]
    return Vocabulary(lambda: entries)


@lru_cache(maxsize=256)
def roll_names(rules: OwnRules) -> Names:
    """Return the vocabularies of a roll's line: scores, named rolls, difficulties and dice."""
    named_rolls = [rule.name for key, rule in rules.rolls.items() if key not in ("", NO_DICE)]
    return {
        SCORES: vocabulary_of(rules.numbers.values()),
        ROLLS: Vocabulary.of(named_rolls),
        DIFFICULTIES: Vocabulary.of([rule.name for rule in rules.difficulties.values()]),
        POOL_DICE: Vocabulary(lambda: _pool_dice(rules)),
    }


def _pool_dice(rules: OwnRules) -> Iterator[Entry]:
    """Yield `2d`, `2d10` and `2 dados` as `2d`, and so on, if the usual roll is a pool of d10."""
    usual = rules.rolls.get("")
    sides = shape_of(usual.formula).pool_sides if usual else None
    if sides is None:
        return
    units = ["d", f"d{sides}", *(f" {word}" for word in phrases("own.dice"))]
    for count in range(1, _MOST_POOL_DICE + 1):
        for unit in units:
            yield f"{count}{unit}", f"{count}d"
