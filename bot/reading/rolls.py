"""Read a roll's line, whatever the command and the game.

`3d-medio fis atl dif 7` is a game's own test, and `2d6+3 daño` is a sum of plain dice.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import ClassVar

from bot.core.context import Context
from bot.core.orders import RollOrder
from bot.core.registry import System, part_of
from bot.core.stored import Rules, Sheet
from bot.grammar.comments import is_abbreviated, is_everyday
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import HOLES, Found, Known, Number
from bot.grammar.reader import NO_NAMES, Match, best_match, exact_match, reading_of
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading.characters import ACTOR, BYSTANDER
from bot.reading.habits import check_shorthand, roll_line
from bot.reading.targets import TARGET_HOLES
from bot.text.line import fold
from bot.text.options import for_command
from bot.text.words import codes, word_set
from mechanics.dice.notation import parse
from mechanics.odds import Question
from mechanics.refusal import Fix, Refusal
from mechanics.rolls import Intent, Stake


class OwnCharacter(Known):
    """Another of the actor's characters. After «a» or «de», it is not who acts."""

    def read(self, source: Source, at: int) -> Found:
        is_object = at and source.line.tokens[at - 1].text in word_set("roll.before-objects")
        return () if is_object else super().read(source, at)


ROLL_HOLES = HOLES | {
    "own": OwnCharacter("own"),
    "target": Number(may_be_signed=True, hyphen_may_join=True),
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

    @classmethod
    def at(cls, rules: Rules, sheet: Sheet | None = None) -> "Setting":
        """Return the setting of a command that follows the table's game."""
        return cls.of(System(rules.kind), rules, sheet)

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

    def question(self, ctx: Context | None, text: str, acting_as: str | None) -> Question | None:
        """Return what a line of `/probabilidad` asks of this game, if it is no roll."""
        return None


def dialect(game: str) -> RollDialect:
    found: RollDialect = part_of(game, "reading.rolls")
    return found


@lru_cache(maxsize=64)
def roll_grammars(setting: Setting, more: tuple[Slot, ...] = ()) -> tuple[Grammar, ...]:
    """Return the grammars of a roll, with `more` slots in each. Tests go before sums."""
    dialects = [dialect(game) for game in setting.games]
    grammars = [each.test(setting) for each in dialects] + [each.sum for each in dialects]
    if setting.table is not None and setting.command is System.D6:
        # `/tirar` is for any dice, so there the table's game goes first even with a sum.
        grammars = [grammar for each in dialects for grammar in (each.test(setting), each.sum)]
    if more:
        grammars = [replace(each, holes={**each.holes, **TARGET_HOLES}) for each in grammars]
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
    line = roll_line(text)
    if not line.tokens:
        raise Refusal("nothing-to-roll")
    check_shorthand(line)
    match = best_match(line, *_in_order(line, setting, more), names={**setting.names, **names})
    _check_not_only_luck(match)
    reading = reading_of(match, given)
    _check_score_beside_comment(match, reading)
    return reading, order_of(reading, setting)


def is_spelt_out(match: Match, term: Term) -> bool:
    """Say whether a score is written as a word that a sentence may have, not as `fis` or `agi`."""
    return not is_abbreviated(match.scan, term) or is_everyday(match.scan, term)


def _check_score_beside_comment(match: Match, reading: Reading) -> None:
    """Ask about `2d+1 bloqueo la puerta`, whose dice are a roll without that score too."""
    if not (reading.unread and reading.all("pair", "mode", "die")):
        return
    line, (start, end) = reading.line, reading.unread
    edge = reading.terms[0] if start == 0 else reading.terms[-1]
    if edge.slot in SCORE_SLOTS and is_spelt_out(match, edge):
        text, whole = reading.text(edge), (min(start, edge.start), max(end, edge.end))
        fixes = [Fix(line.commenting(start, end), "with", text)]
        fixes.append(Fix(line.commenting(*whole), "comment"))
        raise Refusal("term-or-comment", text=text, fixes=fixes)


def _check_not_only_luck(match: Match) -> None:
    """Ask about a line that only spends luck, which is probably for the roll before it."""
    slots = [term.slot for term in match.terms]
    if "maybe-luck" in match.scan.grammar.by_name and slots in (["luck"], ["maybe-luck"]):
        points = str(match.terms[0].value) if match.terms[0].values else "1"
        spending = for_command(Fix(points, "spend", points), "suerte gastar")
        raise Refusal("luck-alone", fixes=[spending])


# People roll the same few lines all night.
@lru_cache(maxsize=2048)
def _read_plain(
    text: str, setting: Setting, more: tuple[Slot, ...]
) -> tuple[Reading, RollOrder] | None:
    """Return the reading of a line that needs no character's name and leaves no word unread."""
    line = roll_line(text)
    for grammar in _in_order(line, setting, more):
        match = exact_match(line, grammar, names=setting.names)
        # A word that one game refuses may be the other's.
        if match and not any(term.is_refused for term in match.terms):
            reading = reading_of(match)
            return reading, order_of(reading, setting)
    return None


def _in_order(line: Line, setting: Setting, more: tuple[Slot, ...]) -> Sequence[Grammar]:
    """Return the grammars to try. Dice that are labelled as damage are a sum before a test."""
    grammars = roll_grammars(setting, more)
    if line.comment and _is_damage_label(line.comment):
        return sorted(grammars, key=lambda grammar: "dice" not in grammar.by_name)
    return grammars


def _is_damage_label(text: str) -> bool:
    """Say whether a comment is about damage, as `daño de fuego` and `espada daño` are."""
    labels = _damage_labels()
    for part in fold(text).split("·"):
        words = f"{part.strip()} "
        if words.startswith(labels) or words.partition(" ")[2] in labels:
            return True
    return False


@cache
def _damage_labels() -> tuple[str, ...]:
    return tuple(f"{spelling} " for spelling in codes("roll.damage"))


def order_of(reading: Reading, setting: Setting) -> RollOrder:
    """Return the order that a reading of a roll stands for."""
    game = dialect(reading.grammar.partition(".")[0])
    line, comment = reading.line.typed, reading.comment
    if luck := reading.one("luck"):
        line = reading.replacing(luck)
    if damage := reading.one("damage"):
        is_one_phrase = reading.unread and reading.unread[0] == damage.end and comment[:1].isalpha()
        comment = (" " if is_one_phrase else " · ").join(
            filter(None, [reading.text(damage), comment])
        )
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
    if word := reading.one("advantage"):
        raise _about_advantage(reading, word, dice)
    for term in reading.all("more-dice", "bonus"):
        if term.slot == "more-dice":
            notation += f" {'+' if term.code == 'added' else '-'} {term.value}"
        else:
            notation += f" {bonus_of(Reading([term])):+}"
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


def _about_advantage(reading: Reading, word: Term, dice: Term) -> Refusal:
    """Return the refusal of another bot's word for advantage, with the dice that it stands for."""
    fixes = [Fix(reading.line.commenting(*word.span), "comment")]
    if reading.line.tokens[dice.start].text in ("d20", "1d20", "2d20"):
        changes = [((dice.start, dice.start + 1), word.code), (word.span, "")]
        fixes.insert(0, Fix(reading.line.edited(changes, reading.text(word)), "with", word.code))
    return Refusal("advantage-word", text=reading.text(word), fixes=fixes)
