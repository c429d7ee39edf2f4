"""Read a roll of a table's own game: `des sigilo +1 ventaja difícil` or `1d8 + des`."""

from dataclasses import replace

from bot.core.registry import System
from bot.core.stored import Rules, Sheet
from bot.games.own.reading.names import DIFFICULTIES, POOL_DICE, SCORES, roll_names
from bot.games.own.reading.names import ROLLS as ROLL_NAMES
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Known
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Names
from bot.reading.asking import ask_about
from bot.reading.rolls import (
    CIRCUMSTANCES,
    DIFFICULTY,
    EITHER,
    JOINTS,
    ROLL_HOLES,
    SUM_SLOTS,
    RollDialect,
    Setting,
    bonus_of,
    sum_intent,
)
from mechanics.dice.notation import parse
from mechanics.own.formulas import name_key, names_in, write_notation
from mechanics.own.naturals import first_pool
from mechanics.own.planning import shape_of, with_difficulty
from mechanics.own.rules import OwnRules
from mechanics.refusal import Fix, Refusal
from mechanics.rolls import Intent, Stake
from mechanics.sheet import Score

HOLES = ROLL_HOLES | {
    "score": Known(SCORES),
    "short": Known(SCORES),
    "way": Known(ROLL_NAMES),
    "grade": Known(DIFFICULTIES),
    "pooled": Known(POOL_DICE),
}
SCORE = Slot("own.attribute", subject=True, many=True, optional_with=("attribute",))
WAY = Slot("own.way", subject=True)
GRADE = Slot("own.grade", subject=True, rivals=("difficulty",))

TEST = Grammar(
    "propio.test",
    [
        SCORE,
        Slot("own.bonus", subject=True, many=True),
        Slot("own.pool-dice", many=True, after="attribute", unlisted=True),
        WAY,
        GRADE,
        replace(DIFFICULTY, subject=True),
        *CIRCUMSTANCES,
        EITHER,
        Slot("own.unknown-way", refused=True, yields=1),
    ],
    holes=HOLES,
    joints=(*JOINTS, "roll.plus", "own.joints"),
    is_action=True,
    missing="which-roll",
)
SUM = Grammar(
    "propio.sum",
    [*SUM_SLOTS, *CIRCUMSTANCES],
    holes=HOLES,
    joints=JOINTS,
    is_action=True,
    missing="which-roll",
).with_slots(Slot("own.ceiling", after="dice", rivals=("difficulty", "damage"), unlisted=True))


class OwnRolls(RollDialect):
    """How a roll of a table's own game, or a sum at such a table, is typed."""

    sum = SUM
    admits_other_games = False

    def test(self, setting: Setting) -> Grammar:
        return TEST

    def setting(self, command: System, rules: Rules, sheet: Sheet | None) -> Setting:
        return Setting(command, System.OWN, own_rules=rules)

    def names(self, setting: Setting) -> Names:
        return roll_names(_rules_of(setting))

    def intent(self, reading: Reading, setting: Setting) -> Intent:
        rules = _rules_of(setting)
        if reading.grammar == SUM.name:
            intent = _sum_intent(reading)
            _check_not_added_to_test(reading, intent, rules)
            return intent
        intent = Intent(
            game=System.OWN.value,
            scores=scores_of(reading),
            mode=reading.value("way", ""),
            bonus=bonus_of(reading) + _pool_dice_of(reading, rules),
            difficulty=reading.value("difficulty"),
        )
        grade = reading.value("grade")
        return with_difficulty(rules, intent, grade) if grade else intent

    def stake(self, reading: Reading) -> Stake | None:
        return None


def _sum_intent(reading: Reading) -> Intent:
    """Return the intent of plain dice, which here may be rolled under a number: `1d100 <= 45`."""
    intent = sum_intent(reading, System.OWN)
    if "ceiling" not in reading:
        return intent
    if parse(intent.notation).repeats > 1:
        raise Refusal("under-repeats")
    return replace(intent, difficulty=reading.value("ceiling"), is_under=True)


def _check_not_added_to_test(reading: Reading, intent: Intent, rules: OwnRules) -> None:
    """Ask about `fuerza + 1d4`, which may mean the table's roll and a die more.

    `fuerza + 1d20` is plain where the table rolls a d20, and so is any damage.
    """
    leading = reading.all("leading-score")
    usual = rules.rolls.get("")
    if not (leading and usual) or intent.is_damage or intent.is_under:
        return
    shape = shape_of(usual.formula)
    [dice] = reading.all("dice")
    if shape.place == "added" and not names_in(shape.dice):
        usual_dice = parse(write_notation(shape.dice, lambda _: 0))
        if first_pool(usual_dice.expression) == first_pool(parse(intent.notation).expression):
            return
    meant = " + ".join([reading.text(dice), *(term.value for term in leading)])
    fix = Fix(reading.line.replacing(leading[0].start, dice.end, meant), "with", meant)
    raise Refusal("dice-after-score", text=reading.text(dice), fixes=[fix])


def _pool_dice_of(reading: Reading, rules: OwnRules) -> int:
    """Return how many dice a line adds to its pool: -2 for `pelear -2d`."""
    added = 0
    for term in reading.all("pool-dice"):
        if shape_of(rules.rolls[name_key(reading.value("way", ""))].formula).pool_sides is None:
            raise ask_about(reading, term, "roll-is-no-pool")
        count = int(term.value.removesuffix("d"))
        added += count if term.code == "added" else -count
    return added


def scores_of(reading: Reading) -> tuple[str, ...]:
    """Return the codes of the scores that a line names. One that it names twice is asked about."""
    scores: list[str] = []
    for term in reading.all("attribute"):
        if term.value in scores:
            raise ask_about(reading, term, "score-twice", score=Score(term.value))
        scores.append(term.value)
    return tuple(scores)


def _rules_of(setting: Setting) -> OwnRules:
    return setting.own_rules if isinstance(setting.own_rules, OwnRules) else OwnRules()


ROLLS = OwnRolls()
