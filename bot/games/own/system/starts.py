"""The ready-made starting points, and a GM's own scores with the dice of one of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files

from bot.games.own.system.grammars import lead_of
from bot.games.own.system.reading import read_rules
from bot.games.own.system.texts import read_text
from bot.ui.steps import StartingPoint
from mechanics.own.rules import (
    DifficultyRule,
    ModifierRule,
    OutcomeRule,
    OwnRules,
    RollRule,
    Rule,
    ScoreRule,
)
from mechanics.refusal import Refusal


@cache
def starting_rules(start: StartingPoint) -> tuple[Rule, ...]:
    """Return all the rules of a starting point."""
    file = files("bot") / "locales" / "es" / "sistemas" / f"{start}.txt"
    return tuple(line.rule for line in read_text(file.read_text(encoding="utf-8")))


def read_own_scores(
    rules: OwnRules, attributes: str = "", skills: str = "", start: str = ""
) -> tuple[Rule, ...]:
    """Return the scores of two lists such as `Fuerza, Maña y Mente`, and a starting point's dice.

    A list with no range takes that of its like, in the table's rules or in the starting point's.
    """
    ready_made = starting_rules(StartingPoint(start)) if start else ()
    examples = [*rules.lines, *ready_made]
    scores = _read_list("attributes", attributes, examples) + _read_list("skills", skills, examples)
    if not scores:
        raise Refusal("rules-no-scores")

    # These name none of the starting point's own scores.
    kinds = ModifierRule, RollRule, DifficultyRule, OutcomeRule
    taken = {rule.key for rule in rules.lines}
    dice = [rule for rule in ready_made if isinstance(rule, kinds) and rule.key not in taken]
    return *scores, *dice


def _read_list(kind: str, text: str, examples: Sequence[Rule]) -> list[ScoreRule]:
    if not text.strip():
        return []
    scores = [rule for rule in read_rules(f"{lead_of(kind)} {text}") if isinstance(rule, ScoreRule)]
    like = [r for r in examples if isinstance(r, ScoreRule) and r.group is scores[0].group]
    # No name holds a digit, so any is a range's.
    if not like or any(map(str.isdigit, text)):
        return scores
    return [replace(like[0], name=score.name, short=score.short) for score in scores]
