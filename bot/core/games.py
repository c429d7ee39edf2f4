"""What the bot asks of a game's rules. Each game implements it once, in `bot/games/*/game.py`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from bot.core.combat import Combat
from bot.core.descriptions import Improvement
from bot.core.library import Library, Shelf
from bot.core.registry import part_of
from bot.core.stored import Roll, Rules, Sheet
from bot.core.table import Character
from bot.core.things import Belonging, ThingOrder
from mechanics.dice.source import Dice, Faces
from mechanics.odds import Way
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake
from mechanics.sheet import ALLY, DEAD, BaseRules, BaseSheet, Modifiers, nonzero
from mechanics.sums import Sum
from mechanics.things import Thing

if TYPE_CHECKING:
    from bot.core.context import Attempt, Result

SheetT = TypeVar("SheetT", bound=BaseSheet)
RulesT = TypeVar("RulesT", bound=BaseRules)


@dataclass(frozen=True)
class Game(ABC, Generic[SheetT, RulesT]):
    """A game with one table's settings or, where there is no table, with its own."""

    # The ways of getting a roll's die that a player may choose from, if any.
    modes: ClassVar[Sequence[StrEnum]] = ()
    # The scores that are rolled on their own.
    usual_scores: ClassVar[Sequence[str]]
    # Those of the library that only this game has.
    shelves: ClassVar[Sequence[Shelf]]
    # The states that its rules know by their names alone.
    labels: ClassVar[Sequence[str]] = (DEAD, ALLY)
    # Whether a price may be the difficulty of a roll.
    rolls_to_buy: ClassVar[bool] = False
    blank: ClassVar[Any]

    rules: RulesT
    library: Library = field(default_factory=dict)

    @property
    def combat(self) -> Combat | None:
        """Return the rules of attacks and initiative, or None if the game has none."""
        return None

    # Rolls. A sheet of None, or of another game, is a blank one.

    @abstractmethod
    def parts(self, sheet: Sheet | None, code: str) -> Modifiers:
        """What a score adds to plain dice."""

    @abstractmethod
    def plan_test(self, intent: Intent, sheet: Sheet | None) -> Roll: ...

    def plan(self, intent: Intent, sheet: Sheet | None) -> Roll:
        """The roll with every modifier that the sheet gives it."""
        if not intent.notation:
            return self.plan_test(intent, sheet)
        named = tuple([part for code in intent.scores for part in self.parts(sheet, code)])
        return Sum(
            notation=intent.notation,
            modifiers=named + nonzero(bonus=intent.bonus),
            difficulty=intent.difficulty,
            is_damage=intent.is_damage,
        )

    @abstractmethod
    def ways(self, roll: Roll, stake: Stake | None, sheet: Sheet | None) -> list[Way]:
        """The ways to make a roll whose odds are worth comparing."""

    def pairings(self, sheet: SheetT) -> Mapping[str, Sequence[str]]:
        """For each usual score that is rolled with a second one, those that may go with it."""
        return {}

    # Sheets.

    @abstractmethod
    def begin(self, sheet: SheetT, mode: str, dice: Dice) -> tuple[SheetT, Faces]:
        """Return a new sheet with the dice of its creation rolled, in a `mode` if it has them."""

    @abstractmethod
    def problems(self, sheet: SheetT) -> Iterator[Refusal]:
        """The rules of creation that it breaks."""

    @abstractmethod
    def counts(self, sheet: SheetT) -> dict[str, tuple[int, int]]:
        """For each of its lists, how long it is and how long it may be."""

    @abstractmethod
    def plain_thing(self, name: str) -> Thing: ...

    @abstractmethod
    def order_for(self, name: str) -> ThingOrder[SheetT]:
        """Return the order that only names a thing, which takes it up if the sheet has it."""

    @abstractmethod
    def put(self, sheet: SheetT, thing: Thing) -> SheetT: ...

    @abstractmethod
    def put_on(self, sheet: SheetT, thing: Thing) -> SheetT:
        """Return the sheet with a thing added or updated, and worn or in hand if it can be."""

    @abstractmethod
    def belongings(self, sheet: SheetT) -> Iterator[Belonging]: ...

    def sheathed(self, sheet: SheetT) -> list[str]:
        """The weapons that it could wield in place of its own, in a game that wields one."""
        return []

    @abstractmethod
    def unequip(self, sheet: SheetT, slot: str) -> SheetT: ...

    @abstractmethod
    def improve(
        self, ctx: "Attempt", characters: list[Character], wanted: Improvement
    ) -> "Result": ...

    def still_equipped(self, sheet: SheetT, before: SheetT) -> SheetT:
        """A sheet that has been given things, wearing and wielding what it did `before`."""
        return sheet

    def owed(self, sheet: SheetT) -> dict[str, list[str]]:
        """For each kind of roll or choice that a sheet owes, the entries that call for one."""
        return {}

    def require_combat(self) -> Combat:
        """Return the game's combat rules, or refuse the command if it has none."""
        if self.combat is None:
            raise Refusal("not-in-this-game", game=self.rules.kind)
        return self.combat


AnyGame = Game[Any, Any]


def own_game(system: str) -> AnyGame:
    """A game as it is played where no table says otherwise."""
    game: AnyGame = part_of(system, "game")
    return game


def game_of(rules: Rules, library: Library | None = None) -> AnyGame:
    return type(own_game(rules.kind))(rules, library or {})


def game_for(intent: Intent, rules: Rules | None) -> AnyGame:
    return game_of(rules) if rules and rules.kind == intent.game else own_game(intent.game)
