"""Declare what a roll's line may hold in any game, and what each game must add.

`3d-medio fis atl dif 7` is a game's own test, and `2d6+3 daño` is a sum of plain dice.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import ClassVar, NamedTuple

from bot.core.context import Context
from bot.core.registry import PUBLISHED, System, part_of
from bot.core.stored import Rules, Sheet
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import HOLES, Found, Known, Number, OneToken
from bot.grammar.reader import NO_NAMES
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import WORD
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading.characters import ACTOR, BYSTANDER
from bot.reading.targets import TARGET_HOLES
from bot.reading.traps import TRAP_HOLES
from bot.text.line import fold
from bot.text.words import codes, word_set
from mechanics.dice.notation import parse
from mechanics.odds import Question
from mechanics.rolls import Intent, Stake


class OwnCharacter(Known):
    """Another of the actor's characters. After «a» or «de», it is not who acts."""

    def read(self, source: Source, at: int) -> Found:
        found = super().read(source, at)
        if found and at > 0 and source.line.tokens[at - 1].text in word_set("roll.before-objects"):
            return ()
        return found


class LastWord(OneToken):
    """A line's last word, if it means nothing else and touches no hyphen, as in `3d-meido`."""

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        if at + 1 < len(line.tokens) or line.is_glued(at) or source.forms_at(at):
            return ()
        return super().read(source, at)


ROLL_HOLES = HOLES | {
    "own": OwnCharacter("own"),
    "target": Number(may_be_signed=True, hyphen_may_join=True),
    "last": LastWord(WORD),
}
JOINTS = ("common.pauses", "roll.joints")

SCORE_SLOTS = ("attribute", "save")

BONUS = Slot("roll.bonus", many=True)
DIFFICULTY = Slot("roll.difficulty")
SECRET = Slot("common.secret")
OTHER_HABITS = Slot("roll.other-habits", also=("roll.no-number",), refused=True)
OTHER_COMMAND = Slot("roll.other-command", opens=True, refused=True)
EITHER = Slot("roll.either", refused=True)
NO_ADVANTAGE = Slot("roll.no-advantage", refused=True)
# What any roll's line may hold besides the roll.
CIRCUMSTANCES = (SECRET, ACTOR, BYSTANDER, OTHER_HABITS, OTHER_COMMAND)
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
    Slot("roll.ceiling", after="dice", refused=True),
    Slot("roll.advantage", refused=True),
    Slot("roll.unsure-score", after="dice", refused=True),
)


class Setting(NamedTuple):
    """Where a line is typed."""

    # The game of the command, and that of the table if there is one.
    command: System
    table: System | None = None
    # The names of the scores that the table or the roller's sheet has added.
    own_scores: tuple[str, ...] = ()
    # The table's rules, if it wrote them itself, and so chose all of its names.
    own_rules: Rules | None = None

    @classmethod
    def of(cls, command: System, rules: Rules | None, sheet: Sheet | None) -> "Setting":
        """Return the setting of a command, at a table with these rules if there is one."""
        if rules is None:
            return cls(command)
        return dialect(rules.kind).setting(command, rules, sheet)

    @classmethod
    def at(cls, rules: Rules, sheet: Sheet | None = None) -> "Setting":
        """Return the setting of a command that follows the table's game."""
        return cls.of(System(rules.kind), rules, sheet)

    @property
    def names(self) -> Names:
        """Return the vocabularies that its table adds to the book's."""
        return dialect(self.table).names(self) if self.table else NO_NAMES


class RollDialect(ABC):
    """How one game's rolls are typed. Its grammars' names begin with the game's and a dot."""

    sum: ClassVar[Grammar]
    # Whether a command at its table also reads the rolls of that command's game.
    admits_other_games: ClassVar[bool] = True

    @abstractmethod
    def test(self, setting: Setting) -> Grammar:
        """Return the grammar of the game's own roll."""

    @abstractmethod
    def intent(self, reading: Reading, setting: Setting) -> Intent:
        """Return what a reading of either of its grammars asks to roll."""

    @abstractmethod
    def stake(self, reading: Reading) -> Stake | None:
        """Return what the term in the slot `luck` puts into the roll."""

    def setting(self, command: System, rules: Rules, sheet: Sheet | None) -> Setting:
        """Return the setting of a command at a table of this game, for a roller's sheet."""
        return Setting(command, System(rules.kind), self.own_scores(rules, sheet))

    def own_scores(self, rules: Rules, sheet: Sheet | None) -> tuple[str, ...]:
        """Return the names of the scores that a table or a sheet adds to the book's."""
        return ()

    def names(self, setting: Setting) -> Names:
        """Return the vocabularies that a table of this game adds to the book's."""
        return {"own score": Vocabulary.of(setting.own_scores)} if setting.own_scores else NO_NAMES

    def check_incomplete(self, terms: Sequence[Term]) -> None:
        """Refuse terms that are no roll, if this game can tell what they were meant for."""
        return

    def question(self, ctx: Context | None, text: str, acting_as: str | None) -> Question | None:
        """Return what a line of `/probabilidad` asks of this game, if it is no roll."""
        return None


def dialect(game: str) -> RollDialect:
    """Return how a game's rolls are typed."""
    found: RollDialect = part_of(game, "reading.rolls")
    return found


@lru_cache(maxsize=64)
def roll_grammars(setting: Setting, more: tuple[Slot, ...] = ()) -> tuple[Grammar, ...]:
    """Return the grammars of a roll, the likeliest first, with `more` slots in each."""
    games = [setting.table, setting.command] if setting.table else [setting.command, *PUBLISHED]
    if not dialect(games[0]).admits_other_games:
        games = games[:1]
    dialects = [dialect(game) for game in dict.fromkeys(games)]
    if setting.table and setting.command is System.D6:
        # `/tirar` is for any dice, so there the table's game goes first even with a sum.
        grammars = [grammar for each in dialects for grammar in (each.test(setting), each.sum)]
    else:
        grammars = [each.test(setting) for each in dialects] + [each.sum for each in dialects]
    if more:
        holes = {**TARGET_HOLES, **TRAP_HOLES}
        grammars = [replace(each, holes={**each.holes, **holes}) for each in grammars]
    return tuple(grammar.with_slots(*more) for grammar in grammars)


def is_damage_label(text: str) -> bool:
    """Return whether a comment is about damage, as `daño de fuego` and `espada daño` are."""
    if not text:
        return False
    labels = _damage_labels()
    for part in fold(text).split("·"):
        words = f"{part.strip()} "
        if words.startswith(labels) or words.partition(" ")[2] in labels:
            return True
    return False


@cache
def _damage_labels() -> tuple[str, ...]:
    return tuple(f"{spelling} " for spelling in codes("roll.damage"))


def bonus_of(reading: Reading) -> int:
    """Return the line's bonuses added up."""
    return sum(map(_signed, reading.all("bonus")))


def _signed(bonus: Term) -> int:
    number: int = bonus.value
    return -number if bonus.code == "minus" else number


def sum_intent(reading: Reading, game: System) -> Intent:
    """Return the intent of a sum of dice: `2 dados más 3 daño` is `2d +3`, as damage."""
    notation = ""
    scores = []
    for term in reading.terms:
        if term.slot == "dice":
            notation = f"{term.value}d" if term.code == "counted" else term.value
        elif term.slot == "more-dice":
            notation += f" {'+' if term.code == 'added' else '-'} {term.value}"
        elif term.slot == "bonus":
            notation += f" {_signed(term):+}"
        elif term.slot in ("leading-score", "added-score", "short-score", "knowledge"):
            scores.append(term.value)

    labels = [part.partition("]")[0] for part in notation.split("[")[1:]]
    is_damage = "damage" in reading or any(map(is_damage_label, [reading.comment, *labels]))
    return Intent(
        game=game.value,
        notation=notation,
        scores=tuple(scores),
        difficulty=reading.value("difficulty"),
        is_damage=parse(notation).repeats == 1 and is_damage,
    )
