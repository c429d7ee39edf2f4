"""What the bot asks of a game's rules. Each game has one `Game`, in `bot/games/<game>/game.py`."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from bot.core.library import Library, Shelf
from bot.core.registry import part_of
from bot.core.stored import Roll, Rules, Sheet
from bot.core.things import Belonging, ThingOrder
from mechanics.odds import Way
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake
from mechanics.schema import Schema
from mechanics.sheet import ALLY, DEAD, BaseRules, BaseSheet, Modifiers, nonzero
from mechanics.sums import Sum
from mechanics.things import Thing

SheetT = TypeVar("SheetT", bound=BaseSheet)
RulesT = TypeVar("RulesT", bound=BaseRules)


@dataclass(frozen=True)
class Game(ABC, Generic[SheetT, RulesT]):
    """A game with one table's rules and library or, where there is no table, with its defaults.

    A game must give `schema`, `parts` and `plan_test`. Combat, gear and advancement are optional:
    the commands of a part that it leaves out are refused. See `game_parts.py` too.
    """

    # The ways of getting a roll's die that a player may choose from, if any.
    modes: ClassVar[Sequence[StrEnum]] = ()
    # The shelves of the library that only this game has.
    shelves: ClassVar[Sequence[Shelf]] = ()
    # The states that its rules know by their names alone.
    labels: ClassVar[Sequence[str]] = (DEAD, ALLY)
    # Whether a price may be the difficulty of a roll.
    rolls_to_buy: ClassVar[bool] = False

    rules: RulesT
    library: Library = field(default_factory=dict)

    @cached_property
    def entry_names(self) -> Mapping[Shelf, Sequence[str]]:
        """Return the names on each shelf of the library, in order."""
        names = defaultdict(list)
        for slot in sorted(self.library):
            entry = self.library[slot]
            names[entry.shelf].append(entry.name)
        return names

    @cached_property
    def money_names(self) -> Sequence[str]:
        """Return what the library's prices are paid in."""
        prices = [entry.price for entry in self.library.values() if entry.price]
        return list(dict.fromkeys([price.money for price in prices if price.money]))

    def lacks_part(self) -> Refusal:
        """Return the refusal for a command of a part that this game does not have."""
        return Refusal("game-lacks-part")

    # Sheets.

    @property
    @abstractmethod
    def schema(self) -> Schema[SheetT]:
        """Return the shape of a sheet under these rules."""

    @property
    def blank(self) -> SheetT:
        return self.schema.blank

    def fitted(self, sheet: SheetT) -> SheetT:
        """Return a sheet brought up to date with these rules, after they have changed."""
        return sheet

    def check_rules(self) -> None:
        """Refuse rules that cannot be played, in a game whose rules can be written."""
        return

    def check_numbers(self, sheet: SheetT) -> None:
        """Refuse a sheet with a value that cannot be worked out, such as a division by 0."""
        return

    def counts(self, sheet: SheetT) -> dict[str, tuple[int, int]]:
        """Return the length and the limit of each of a sheet's lists, by the list's name."""
        return {}

    def owed(self, sheet: SheetT) -> dict[str, list[str]]:
        """Return the entries that call for each kind of roll or choice that a sheet owes."""
        return {}

    def pool_spellings(self) -> Mapping[str, str]:
        """Return the key of each pool that the locale does not spell, by each of its names."""
        return {key: key for key in self.blank.pool_specs if not key.islower()}

    def in_sight(self, sheet: SheetT) -> SheetT:
        """Return a sheet without what its things and states say of rules that were removed."""
        return sheet

    # Rolls. A sheet of None, or of another game, counts as a blank one.

    @abstractmethod
    def parts(self, sheet: Sheet | None, code: str) -> Modifiers:
        """Return what a score adds to plain dice."""

    @abstractmethod
    def plan_test(self, intent: Intent, sheet: Sheet | None) -> Roll:
        """Return the game's own roll for an intent, not yet thrown."""

    def plan(self, intent: Intent, sheet: Sheet | None) -> Roll:
        """Return the game's roll or plain dice, with every modifier that the sheet gives."""
        if not intent.notation or intent.is_under:
            return self.plan_test(intent, sheet)
        named = tuple([part for code in intent.scores for part in self.parts(sheet, code)])
        return Sum(
            notation=intent.notation,
            modifiers=named + nonzero(bonus=intent.bonus),
            difficulty=intent.difficulty,
            is_damage=intent.is_damage,
        )

    def ways(self, roll: Roll, stake: Stake | None, sheet: Sheet | None) -> list[Way]:
        """Return the ways to make a roll whose odds are worth comparing."""
        return []

    @property
    def usual_scores(self) -> Sequence[str]:
        """Return the scores that get a button to roll them."""
        return self.schema.score_codes(self.blank)

    def pairings(self, sheet: SheetT) -> Mapping[str, Sequence[str]]:
        """Return, for each usual score that is rolled with a second one, those that may be."""
        return {}

    # Gear. A game that has it overrides all of these, though it may leave the last two.

    has_gear: ClassVar[bool] = False
    # The class of its things, or the union of their classes.
    thing_type: ClassVar[Any] = Thing

    def belongings(self, sheet: SheetT) -> Iterable[Belonging]:
        """Return all that can be taken off a sheet."""
        return ()

    def plain_thing(self, name: str) -> Thing:
        """Return a thing that is only a name, such as a coin."""
        raise self.lacks_part()

    def order_for(self, name: str) -> ThingOrder[SheetT]:
        """Return the order that only names a thing, which takes it up if the sheet has it."""
        raise self.lacks_part()

    def put(self, sheet: SheetT, thing: Thing) -> SheetT:
        """Return the sheet with a thing added or updated."""
        raise self.lacks_part()

    def put_on(self, sheet: SheetT, thing: Thing) -> SheetT:
        """Return the sheet with a thing added or updated, and worn or in hand if it can be."""
        raise self.lacks_part()

    def unequip(self, sheet: SheetT, slot: str) -> SheetT:
        """Return the sheet without one of its belongings."""
        raise self.lacks_part()

    def sheathed(self, sheet: SheetT) -> list[str]:
        """Return the names of the weapons and armours that are carried but not in use."""
        return []

    def still_equipped(self, sheet: SheetT, before: SheetT) -> SheetT:
        """Return a sheet that has received things, wearing and wielding what it did `before`."""
        return sheet


AnyGame = Game[Any, Any]


def default_game(system: str) -> AnyGame:
    """Return a game with its default rules, as it is played where there is no table."""
    game: AnyGame = part_of(system, "game")
    return game


def game_of(rules: Rules, library: Library | None = None) -> AnyGame:
    """Return the game that a table's rules are for, with those rules."""
    return type(default_game(rules.kind))(rules, {} if library is None else library)


def game_for(intent: Intent, rules: Rules | None) -> AnyGame:
    """Return the game of a roll, with a table's rules if the table plays that game."""
    return game_of(rules) if rules and rules.kind == intent.game else default_game(intent.game)
