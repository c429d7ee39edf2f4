"""How a game reads on cards. Each game has one `Style`, in `bot/games/<game>/style.py`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from bot.core.games import AnyGame, RulesT, SheetT, game_of
from bot.core.registry import part_of
from bot.ui.building import Step, group_steps
from bot.ui.card import Button
from bot.ui.facts import Fact, condition_facts, number_facts, pool_fact, written_formula
from bot.ui.markup import Markup
from bot.ui.pictures import Pictures
from bot.ui.topics import Topic
from mechanics.odds import Odds, Way
from mechanics.rolls import BaseRoll
from mechanics.sheet import BaseRules, BaseSheet

RollT = TypeVar("RollT", bound=BaseRoll)


class UpgradeStyle(ABC):
    """How the improvements of `/mejorar` are offered, in a game that has advancement."""

    @abstractmethod
    def offers(self, game: AnyGame, sheet: Any) -> Mapping[str, object]:
        """Return every upgrade that a sheet could take, by the line that asks for it."""

    @abstractmethod
    def can_take(self, sheet: Any, upgrade: Any, is_gm: bool) -> bool:
        """Return whether an upgrade can be had right now."""

    @abstractmethod
    def describe(self, game: AnyGame, sheet: Any, upgrade: Any) -> Markup:
        """Return what an upgrade costs and gives, or refuse one that is out of reach for good."""


class Style(ABC, Generic[SheetT, RulesT, RollT]):
    """A game's wording. It must give four methods for rolls; the rest have defaults."""

    # The entries of `/regla`.
    topics: ClassVar[Sequence[Topic]] = ()
    upgrades: ClassVar[UpgradeStyle | None] = None

    def figures(self, rules: RulesT) -> dict[str, object]:
        """Return the numbers, formulas and tables that the entries of `/regla` quote."""
        return {}

    def table_rules(self, rules: RulesT) -> Sequence[str] | None:
        """Return the lines that `/regla` shows in place of topics, if a table writes its own."""
        return None

    # Sheets.

    def own_facts(self, sheet: SheetT) -> Iterable[Fact]:
        """Return what a sheet says besides its schema's numbers, such as its traits and gear."""
        return ()

    def pool_formula(self, sheet: SheetT, pool: str) -> Markup | None:
        """Return where a pool's maximum comes from, if that is worth telling."""
        return None

    def unfilled_pool_note(self, sheet: SheetT, pool: str) -> Markup | None:
        """Return why a pool is empty, if that is not for having been spent."""
        return None

    def steps(self, game: AnyGame, sheet: SheetT, further: str) -> list[Step]:
        """Return the builder's steps. `further` is the option just picked, if it needs a choice."""
        groups = game.schema.groups(sheet)
        return [step for group in groups for step in group_steps(game, sheet, group)]

    # Rolls.

    @abstractmethod
    def dice(self, roll: RollT) -> Markup:
        """Return the dice that a roll will throw."""

    @abstractmethod
    def scores(self, roll: RollT) -> Sequence[str]:
        """Return the codes of the scores that a roll adds."""

    @abstractmethod
    def workings(self, roll: RollT, pictures: Pictures | None) -> Markup:
        """Return every die of a roll, in digits or in pictures, and every named modifier."""

    @abstractmethod
    def target(self, difficulty: int) -> Markup:
        """Return a difficulty as the game writes it."""

    def target_of(self, roll: RollT) -> Markup | None:
        """Return what a roll is compared with, if anything."""
        return None if roll.difficulty is None else self.target(roll.difficulty)

    def modifiers(self, roll: RollT) -> Markup | None:
        """Return a roll's modifiers, in a game where they may not be simply added."""
        return None

    def manner(self, roll: RollT) -> Markup | None:
        """Return what a request says of a roll besides its scores and its bonus."""
        return None

    def subject(self, roll: RollT) -> Markup | None:
        """Return what is being rolled, where the modifiers alone would not say it."""
        return None

    def natural(self, roll: RollT) -> Markup | None:
        """Return the notice that the dice alone decided a roll, if they did."""
        return None

    def compared(
        self, roll: BaseRoll, ways: Mapping[Way, Odds], sheet: SheetT | None
    ) -> Iterable[Markup]:
        """Return a line of odds for each of the game's ways to make a roll."""
        return ()

    # Fights.

    def turn_buttons(self, sheet: SheetT) -> list[Button]:
        """Return the buttons that the game adds to a character's turn."""
        return []

    def turn_note(self, sheet: SheetT, rules: RulesT) -> Markup | None:
        """Return what a character is reminded of on its turn."""
        return None


def style_of(system: str) -> Style[Any, Any, Any]:
    style: Style[Any, Any, Any] = part_of(system, "style")
    return style


def sheet_facts(sheet: BaseSheet, rules: BaseRules) -> Iterator[Fact]:
    """Yield all that a sheet says."""
    style, game = style_of(rules.kind), game_of(rules)
    sheet = game.in_sight(sheet)
    for pool, spec in sheet.pool_specs.items():
        if not spec.is_optional or sheet.size(pool):
            formula = style.pool_formula(sheet, pool) or written_formula(game.schema, sheet, pool)
            yield pool_fact(sheet, pool, formula, style.unfilled_pool_note(sheet, pool))
    yield from condition_facts(sheet)
    yield from number_facts(game.schema, sheet)
    yield from style.own_facts(sheet)
