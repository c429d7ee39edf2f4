"""What a secret thing adds to a roll counts, but is recorded with no name."""

from collections.abc import Container
from dataclasses import fields, is_dataclass, replace
from typing import Any

from bot.core.context import Result
from bot.core.table import Table
from bot.text.line import key
from mechanics.sheet import Modifier


def without_secret_names(table: Table, result: Result) -> Result:
    events = result.event, *(child.event for child in result.children)
    subjects = table.existing_characters(who for event in events for who in event.subjects)
    if not (secret := {name for each in subjects for name in each.secret_things}):
        return result
    event, children = _unnamed((result.event, result.children), secret)
    return replace(result, event=event, children=children)


def _unnamed(value: Any, secret: Container[str]) -> Any:
    if isinstance(value, Modifier):
        return Modifier("unnamed", value.value) if key(value.source) in secret else value
    if type(value) is tuple:
        return tuple(_unnamed(each, secret) for each in value)
    if is_dataclass(value) and not isinstance(value, type):
        parts = {f.name: _unnamed(getattr(value, f.name), secret) for f in fields(value) if f.init}
        return replace(value, **parts)
    return value
