"""The types under which any game's sheets, rules and rolls are stored as JSON."""

from collections.abc import Callable
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

from pydantic import Field, GetCoreSchemaHandler, TypeAdapter
from pydantic_core import CoreSchema

from bot.core.registry import System, part_of
from mechanics.rolls import BaseRoll
from mechanics.sheet import BaseRules, BaseSheet


class ByKind:
    """Marks a base class whose subclasses, which the games bring, are told apart by `kind`."""

    @staticmethod
    def __get_pydantic_core_schema__(base: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        # Importing each game defines its subclasses.
        for system in System:
            part_of(system, "game")
        either: Any = reduce(or_, base.__subclasses__())
        return handler.generate_schema(Annotated[either, Field(discriminator="kind")])


Sheet = Annotated[BaseSheet, ByKind]
Rules = Annotated[BaseRules, ByKind]
Roll = Annotated[BaseRoll, ByKind]


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)
