"""Fluent drops a broken entry and a missing variable in silence, so these look for both."""

import ast
from collections import Counter
from pathlib import Path

import pytest
from fluent.syntax import FluentParser
from fluent.syntax import ast as ftl

import bot
import mechanics
from bot.ui.words import say

ENTRIES = [
    entry
    for path in sorted((Path(bot.__file__).parent / "locales").rglob("*.ftl"))
    for entry in FluentParser().parse(path.read_text(encoding="utf-8")).body
]
MESSAGES = {entry.id.name: entry for entry in ENTRIES if isinstance(entry, ftl.Message)}


def variables(node):
    if isinstance(node, ftl.VariableReference):
        return {node.id.name}
    if isinstance(node, ftl.MessageReference):
        return variables(MESSAGES[node.id.name].value)
    children = node if isinstance(node, list) else vars(node).values()
    return set().union(*(variables(c) for c in children if isinstance(c, list | ftl.SyntaxNode)))


def literal_calls():
    """(place, message, facts) for each message that the source names outright."""
    prefixes = {"Refusal": "refusal-", "say": "", "say_plain": ""}
    for package in (bot, mechanics):
        for path in Path(package.__file__).parent.rglob("*.py"):
            for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if not (isinstance(call, ast.Call) and getattr(call.func, "id", "") in prefixes):
                    continue
                first = call.args[0]
                options = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
                for option in [each for each in options if isinstance(each, ast.Constant)]:
                    facts = {keyword.arg for keyword in call.keywords}
                    yield f"{path.name}:{call.lineno}", prefixes[call.func.id] + option.value, facts


def test_no_entry_is_broken_or_given_twice():
    assert [entry.content for entry in ENTRIES if isinstance(entry, ftl.Junk)] == []
    names = Counter(entry.id.name for entry in ENTRIES if isinstance(entry, ftl.Message))
    assert [name for name, times in names.items() if times > 1] == []


def test_every_message_that_the_source_names_exists_and_gets_its_facts():
    faults = []
    calls = list(literal_calls())
    for place, message, facts in calls:
        entry = MESSAGES.get(message.partition(".")[0])
        if entry is None:
            faults.append(f"{place}: no {message}")
        elif None not in facts and entry.value and (missing := variables(entry.value) - facts):
            faults.append(f"{place}: {message} lacks {missing}")
    assert len(calls) > 200
    assert faults == []


def test_a_missing_fact_is_an_error():
    with pytest.raises(LookupError):
        say("quoted", wrong="x")
