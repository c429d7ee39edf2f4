"""Dataclasses that never change, for the values that every roll makes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(
    *, slots: bool = False, kw_only: bool = False, eq: bool = True
) -> Callable[[type[T]], type[T]]:
    """Return a decorator like `dataclass(frozen=True)`, except that mypy is what forbids a change.

    To forbid it at run time makes an instance several times slower to build.
    """
    return dataclass(slots=slots, kw_only=kw_only, eq=eq, unsafe_hash=eq)
