"""Read a roll's line, whatever the command and the game.

`3d-medio fis atl dif 7` is a game's own test, and `2d6+3 daño` is a sum of plain dice.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from bot.core.orders import RollOrder
from bot.core.registry import System, part_of
from bot.core.stored import Rules, Sheet
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import HOLES, Number
from bot.grammar.reader import NO_NAMES, exact_match, read, reading_of
from bot.grammar.terms import Reading
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names, Vocabulary
from bot.grammar.words import codes
from bot.reading.characters import ACTOR, BYSTANDER, CHARACTER_HOLES
from bot.text.line import fold
from mechanics.dice.notation import parse
from mechanics.refusal import Fix, Refusal
from mechanics.rolls import Intent, Stake

ROLL_HOLES = HOLES | CHARACTER_HOLES | {"target": Number(may_be_signed=True, hyphen_may_join=True)}
JOINTS = ("common.pauses", "roll.joints")

BONUS = Slot("roll.bonus", many=True)
DIFFICULTY = Slot("roll.difficulty")
SECRET = Slot("common.secret")
OTHER_HABITS = Slot("roll.other-habits", also=("roll.other-command",), refused=True)
NO_ADVANTAGE = Slot("roll.no-advantage", refused=True)
# What any roll's line may hold besides the roll.
CIRCUMSTANCES = (SECRET, ACTOR, BYSTANDER, OTHER_HABITS)
# A sum of dice, to which scores may be added. A game fills the holes `score` and `short`.
SUM_SLOTS = (
    Slot("roll.leading-score", many=True, opens=True),
    Slot("roll.dice", subject=True),
    Slot("roll.added-score", many=True, after="dice"),
    Slot("roll.short-score", many=True, after="dice"),
    Slot("roll.more-dice", many=True, after="dice"),
    replace(BONUS, after="dice"),
    Slot("roll.damage"),
    DIFFICULTY,
    Slot("roll.advantage", asks=True),
    Slot("roll.unsure-score", after="dice", refused=True),
)


@dataclass(frozen=True, slots=True)
class Setting:
    """Where a line is typed."""

    # The game of the command, and that of the table if there is one.
    command: System
    table: System | None = None
    # The names of the scores that the table or the roller's sheet has added.
    own_scores: tuple[str, ...] = ()

    @classmethod
    def of(cls, command: System, rules: Rules | None, sheet: Sheet | None) -> "Setting":
        if rules is None:
            return cls(command)
        return cls(command, System(rules.kind), dialect(rules.kind).own_scores(rules, sheet))

    @property
    def games(self) -> list[System]:
        """Return the games in which the line may be read, the likeliest first."""
        others = list(System) if self.table is None else [self.table]
        first = self.table or self.command
        return list(dict.fromkeys([first, self.command, *others]))

    @property
    def names(self) -> Names:
        if not self.own_scores:
            return NO_NAMES
        return {"own score": Vocabulary.of(self.own_scores)}


class RollDialect(ABC):
    """How one game's rolls are typed. Its grammars' names begin with the game's and a dot."""

    sum: ClassVar[Grammar]

    @abstractmethod
    def test(self, setting: Setting) -> Grammar:
        """Return the grammar of the game's own roll."""

    @abstractmethod
    def intent(self, reading: Reading, setting: Setting) -> Intent:
        """Return what a reading of either of its grammars asks to roll."""

    @abstractmethod
    def stake(self, reading: Reading) -> Stake | None:
        """Return what the term in the slot `luck` puts into the roll."""

    def own_scores(self, rules: Rules, sheet: Sheet | None) -> tuple[str, ...]:
        """Return the names of the scores that a table or a sheet adds to the book's."""
        return ()


def dialect(game: str) -> RollDialect:
    found: RollDialect = part_of(game, "reading.rolls")
    return found


@lru_cache(maxsize=64)
def roll_grammars(setting: Setting, more: tuple[Slot, ...] = ()) -> tuple[Grammar, ...]:
    """Return the grammars of a roll, with `more` slots in each. Tests go before sums."""
    dialects = [dialect(game) for game in setting.games]
    grammars = [each.test(setting) for each in dialects] + [each.sum for each in dialects]
    return tuple(grammar.with_slots(*more) for grammar in grammars)


def read_roll(
    text: str,
    setting: Setting,
    names: Names = NO_NAMES,
    given: Collection[str] = (),
    more: tuple[Slot, ...] = (),
) -> tuple[Reading, RollOrder]:
    """Return a roll's reading and its order, or raise the question that its line calls for.

    `more` are the slots that a command adds to those of a roll.
    """
    if plain := _read_plain(text, setting, more):
        return plain
    line = Line.of(text)
    if not line.tokens:
        raise Refusal("nothing-to-roll")
    reading = read(
        line, *_in_order(line, setting, more), names={**setting.names, **names}, given=given
    )
    return reading, order_of(reading, setting)


# People roll the same few lines all night.
@lru_cache(maxsize=2048)
def _read_plain(
    text: str, setting: Setting, more: tuple[Slot, ...]
) -> tuple[Reading, RollOrder] | None:
    """Return the reading of a line that needs no character's name and leaves no word unread."""
    line = Line.of(text)
    match = exact_match(line, *_in_order(line, setting, more), names=setting.names)
    if match is None:
        return None
    reading = reading_of(match)
    return reading, order_of(reading, setting)


def _in_order(line: Line, setting: Setting, more: tuple[Slot, ...]) -> Sequence[Grammar]:
    """Return the grammars to try. Dice that are labelled as damage are a sum before a test."""
    grammars = roll_grammars(setting, more)
    if line.comment and _is_damage_label(line.comment):
        return sorted(grammars, key=lambda grammar: "dice" not in grammar.by_name)
    return grammars


def _is_damage_label(text: str) -> bool:
    return any(f"{fold(text)} ".startswith(f"{label} ") for label in codes("roll.damage"))


def order_of(reading: Reading, setting: Setting) -> RollOrder:
    """Return the order that a reading of a roll stands for."""
    game = dialect(reading.grammar.partition(".")[0])
    line, comment = reading.line.typed, reading.comment
    if luck := reading.one("luck"):
        line = reading.replacing(luck)
    if damage := reading.one("damage"):
        comment = f"{reading.text(damage)} {comment}".strip()
    intent, stake = game.intent(reading, setting), game.stake(reading)
    return RollOrder(intent, stake, comment, "secret" in reading, line)


def bonus_of(reading: Reading) -> int:
    """Return the line's bonuses added up."""
    return sum([-t.value if t.code == "minus" else t.value for t in reading.all("bonus")])


def sum_intent(reading: Reading, game: System) -> Intent:
    """Return the intent of a sum of dice. Its bonuses and further dice join its notation."""
    dice = reading.one("dice")
    assert dice is not None
    notation = f"{dice.value}d" if dice.code == "counted" else dice.value
    _check_advantage(reading, notation)
    for term in reading.all("more-dice", "bonus"):
        if term.slot == "more-dice":
            notation += f" {'+' if term.code == 'added' else '-'} {term.value}"
        else:
            notation += f" {-term.value if term.code == 'minus' else term.value:+}"
    labels = [part.partition("]")[0] for part in notation.split("[")[1:]]
    is_damage = "damage" in reading or any(map(_is_damage_label, [reading.comment, *labels]))
    scores = reading.all("leading-score", "added-score", "short-score", "knowledge")
    return Intent(
        game=game.value,
        notation=notation,
        scores=tuple([term.value for term in scores]),
        difficulty=reading.value("difficulty"),
        is_damage=parse(notation).repeats == 1 and is_damage,
    )


def _check_advantage(reading: Reading, notation: str) -> None:
    """Refuse another bot's word for advantage, and offer the dice that it stands for."""
    word, dice = reading.one("advantage"), reading.one("dice")
    if word is None or dice is None:
        return
    fixes = [Fix(reading.line.commenting(*word.span), "comment")]
    before, d20, after = notation.partition("d20")
    if d20 and before in ("", "1", "2") and not after[:1].isalnum():
        changes = [(dice.span, word.code + after), (word.span, "")]
        fixes.insert(0, Fix(reading.line.edited(changes, reading.text(word)), "with", word.code))
    raise Refusal("advantage-word", text=reading.text(word), fixes=fixes)
