"""What the bot asks of a game's words. Each game implements it once, in `bot/games/*/style.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from bot.core.games import RulesT, SheetT
from bot.core.library import Library
from bot.core.registry import part_of
from bot.ui.card import Button, Option
from bot.ui.facts import Fact
from bot.ui.markup import Markup
from bot.ui.pictures import Pictures
from bot.ui.topics import Topic
from mechanics.odds import Odds, Way
from mechanics.rolls import BaseRoll
from mechanics.sheet import BaseRules, BaseSheet

RollT = TypeVar("RollT", bound=BaseRoll)
# The lines that a character could type to improve, and how any line would be read.
Prices = tuple[list[str], Callable[[str], Markup]]


@dataclass(frozen=True, slots=True)
class Choice:
    """A menu whose options' values are edits."""

    prompt: str
    options: Sequence[Option]
    # For a menu that takes many: the edit that undoes them all.
    clears: str = ""


@dataclass(frozen=True, slots=True)
class Step:
    title: Markup
    lines: Sequence[Markup | None]
    choices: Sequence[Choice] = ()
    # Buttons by their labels: those that make an edit, and those that open the form for a key.
    edits: Sequence[tuple[Markup, str]] = ()
    forms: Sequence[tuple[Markup, str]] = ()


class Style(ABC, Generic[SheetT, RulesT, RollT]):
    # The entries of `/regla`.
    topics: ClassVar[Sequence[Topic]]

    @abstractmethod
    def figures(self, rules: RulesT) -> dict[str, object]:
        """The numbers, formulas and tables that those entries quote, taken from its mechanics."""

    @abstractmethod
    def facts(self, sheet: SheetT, rules: RulesT) -> Iterator[Fact]: ...

    @abstractmethod
    def steps(self, sheet: SheetT, rules: RulesT, library: Library, further: str) -> list[Step]:
        """The builder's. `further` is what the last option picked has left to be chosen."""

    @abstractmethod
    def prices(self, sheet: SheetT, rules: RulesT, library: Library) -> Prices: ...

    @abstractmethod
    def upgrades(
        self, sheet: SheetT, rules: RulesT, library: Library, is_gm: bool
    ) -> dict[str, Markup]:
        """The lines of its prices that could be had right now, each as it reads."""

    @abstractmethod
    def dice(self, roll: RollT) -> Markup:
        """What a roll that is not yet thrown will throw."""

    @abstractmethod
    def scores(self, roll: RollT) -> Sequence[str]: ...

    @abstractmethod
    def subject(self, roll: RollT) -> Markup | None:
        """What is being rolled, where the modifiers alone would not say it."""

    @abstractmethod
    def workings(self, roll: RollT, pictures: Pictures | None) -> Markup:
        """Every die, in digits or in pictures, and every named modifier."""

    @abstractmethod
    def target(self, difficulty: int) -> Markup: ...

    def natural(self, roll: RollT) -> Markup | None:
        return None

    @abstractmethod
    def compared(
        self, roll: BaseRoll, ways: Mapping[Way, Odds], sheet: SheetT | None
    ) -> Iterator[Markup]:
        """The odds of each of the game's ways to make a roll."""

    def turn_buttons(self, sheet: SheetT) -> list[Button]:
        return []

    def turn_note(self, sheet: SheetT, rules: RulesT) -> Markup | None:
        return None


def style_of(system: str) -> Style[Any, Any, Any]:
    style: Style[Any, Any, Any] = part_of(system, "style")
    return style


def sheet_facts(sheet: BaseSheet, rules: BaseRules) -> Iterator[Fact]:
    return style_of(rules.kind).facts(sheet, rules)
