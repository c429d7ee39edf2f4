"""The catalogue: every sentence that people read."""

import re
from bisect import bisect_right
from collections.abc import Callable
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate

from fluent.runtime import FluentBundle, FluentResource
from fluent.runtime.resolver import Message

from bot.core.terms import term_id
from bot.ui.markup import Markup, clip, escape, number
from mechanics.sheet import Score

# Users' text in a sentence is cut to the length of a line.
_FACT_ROOM = 300
_LIST_ROOM = 1200
_LISTS = (list, tuple)
_REFERENCE = re.compile(r"\{ *([a-z][\w-]*)")
_BUNDLE = FluentBundle(["es"], use_isolating=False)


def say(message: str, /, **facts: object) -> Markup:
    """Return a sentence in Markdown. Text in `facts` is escaped unless `Markup`."""
    for fact in facts.values():
        if isinstance(fact, _LISTS):
            # A list cannot be a key of the cache.
            return _say.__wrapped__(message, **facts)
    return _say(message, **facts)


def say_plain(message: str, /, **facts: object) -> str:
    """Return a sentence for a place that knows no Markdown."""
    return _format(message, facts, str)


def has_message(message: str) -> bool:
    """Return whether the catalogue has a message, or an attribute such as `score-fis.name`."""
    name, _, attribute = message.partition(".")
    return name in _sources() and (not attribute or attribute in _message(name).attributes)


# Members of two enums may be equal, as a light weapon and a light madness are.
@lru_cache(maxsize=None, typed=True)
def term(value: Enum) -> Markup:
    """Return what players call an enum's member."""
    return say(term_id(value))


@lru_cache(maxsize=1024)
def score_label(code: str) -> Markup:
    """Return `FIS` for the code of a book's score. A name that a player chose is its own label."""
    return say(f"score-{code}") if has_message(f"score-{code}") else escape(code)


@lru_cache(maxsize=1024)
def score_name(code: str) -> Markup:
    """Return a score's full name, or its label if it has none."""
    return say(f"score-{code}.name") if has_message(f"score-{code}.name") else score_label(code)


# Most sentences come back with the same facts. Their types tell `Markup` from users' text.
@lru_cache(maxsize=4096, typed=True)
def _say(message: str, /, **facts: object) -> Markup:
    return Markup(_format(message, facts, _as_markup))


def _as_markup(text: str) -> str:
    return text if isinstance(text, Markup) else escape(clip(text, _FACT_ROOM))


def _format(message: str, facts: dict[str, object], write: Callable[[str], str]) -> str:
    name, _, attribute = message.partition(".")
    found = _message(name)
    pattern = found.attributes[attribute] if attribute else found.value
    assert pattern is not None
    arguments = {key: _argument(key, fact, write) for key, fact in facts.items()}
    text, errors = _BUNDLE.format_pattern(pattern, arguments)
    if errors:
        raise LookupError(message, errors)
    return str(text)


def _argument(key: str, fact: object, write: Callable[[str], str]) -> str | int:
    """Return a fact as Fluent is to get it. `write` makes users' text safe."""
    match fact:
        case Enum():
            return term(fact)
        case Score():
            return write(score_label(fact))
        case str():
            return write(fact)
        case int():
            # Fluent formats numbers slowly and groups their digits, so only plurals get one.
            return fact if key == "count" else number(fact)
        case list() | tuple():
            items = [str(_argument(key, item, write)) for item in fact]
            fitting = bisect_right([*accumulate(len(item) + 2 for item in items)], _LIST_ROOM)
            return ", ".join([*items[:fitting], "…"] if fitting < len(items) else items)
    return write(str(fact))


@cache
def _message(name: str) -> Message:
    """Return a message, parsed at its first use: to parse them all would slow every start."""
    _BUNDLE.add_resource(FluentResource(source := _sources()[name]))
    for other in {*_REFERENCE.findall(source)} - {name}:
        _message(other)
    return _BUNDLE.get_message(name)


@cache
def _sources() -> dict[str, str]:
    """Return the Fluent source of every message, by its name."""
    catalogue = [f for f in (files("bot") / "locales" / "es").iterdir() if f.name.endswith(".ftl")]
    text = "\n".join(file.read_text(encoding="utf-8") for file in catalogue)
    return {each.partition(" ")[0]: each for each in re.split(r"(?m)^(?=[a-z])", text)[1:]}


def quoted(comment: str) -> Markup | None:
    """Return a comment in quotation marks, or None if there is no comment."""
    return say("quoted", text=comment) if comment else None
