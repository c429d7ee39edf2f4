"""Read a roll of La Fantasía Final: `agi gd9 sue:2` or `2d+fue daño`."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.registry import System
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Number, Words
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import DICE
from bot.reading.asking import ask_about
from bot.reading.rolls import (
    BONUS,
    CIRCUMSTANCES,
    EITHER,
    JOINTS,
    NO_ADVANTAGE,
    ROLL_HOLES,
    SUM_SLOTS,
    RollDialect,
    Setting,
    bonus_of,
    sum_intent,
)
from bot.text.options import for_command
from mechanics.dice.limits import MAX_DICE
from mechanics.fantasia.checks import BASE_DICE, Grade
from mechanics.pools import LUCK_POINTS
from mechanics.refusal import Fix, Refusal
from mechanics.rolls import Intent, Stake

MAX_LUCK = MAX_DICE - BASE_DICE
ROLLED_SCORES = ("fantasia.attribute", "fantasia.rolled")
_CLOVERS = {"one": 1, "two": 2, "three": 3}

CHECK_HOLES = ROLL_HOLES | {
    "score": Words(ROLLED_SCORES),
    "grade": Words(("fantasia.grade",)),
    # A smaller number on its own may as well be a bonus, or points of luck.
    "plain_gd": Number(least=Grade.EASY),
}
LUCK_SLOTS = (
    Slot("fantasia.luck", is_option=True),
    Slot("fantasia.maybe-luck", rivals=("luck",), unlisted=True),
)
GD = Slot("fantasia.difficulty", also=("roll.difficulty",))

_ATTRIBUTE = Slot(
    "fantasia.attribute", also=("fantasia.rolled",), subject=True, optional_with=("pair",)
)
_REST = (
    GD,
    Slot("fantasia.impossible"),
    *LUCK_SLOTS,
    *CIRCUMSTANCES,
    Slot("fantasia.unknown-grade", rivals=("difficulty",), refused=True),
    Slot("fantasia.not-of-a-check", also=("fantasia.other-game",), refused=True),
    EITHER,
    NO_ADVANTAGE,
)
# In `/chequeo`, `2d+1` and `+1` are checks.
CHECK = Grammar(
    "fantasia.check",
    [_ATTRIBUTE, Slot("fantasia.pair", subject=True), replace(BONUS, subject=True), *_REST],
    holes=CHECK_HOLES,
    joints=(*JOINTS, "roll.plus", "fantasia.joints"),
    is_action=True,
    missing="which-check",
)
# In `/tirar`, a check names its attribute, or else it is `2d` against a difficulty.
NAMED_CHECK = replace(
    CHECK,
    name="fantasia.named-check",
    slots=[
        _ATTRIBUTE,
        Slot("fantasia.pair"),
        Slot("fantasia.lone-pair", subject=True, needs="difficulty", rivals=("pair", "attribute")),
        BONUS,
        *_REST,
    ],
)
SUM = Grammar(
    "fantasia.sum",
    [
        *SUM_SLOTS,
        *LUCK_SLOTS,
        *CIRCUMSTANCES,
        Slot("fantasia.unsigned-score", after="dice", refused=True),
        Slot("fantasia.other-game", refused=True),
    ],
    holes=ROLL_HOLES | {"score": Words(ROLLED_SCORES), "short": Words(("fantasia.short",))},
    joints=(*JOINTS, "fantasia.joints"),
    is_action=True,
    missing="which-check",
)


class FantasiaRolls(RollDialect):
    """How a check or a sum of La Fantasía Final is typed."""

    sum = SUM

    def test(self, setting: Setting) -> Grammar:
        return CHECK if setting.command is System.FANTASIA else NAMED_CHECK

    def intent(self, reading: Reading, setting: Setting) -> Intent:
        if reading.grammar == SUM.name:
            intent = sum_intent(reading, System.FANTASIA)
            _check_base_dice(reading, intent, is_check=setting.command is System.FANTASIA)
            return intent
        attribute = reading.value("attribute")
        return Intent(
            game=System.FANTASIA.value,
            scores=(attribute,) if attribute else (),
            bonus=bonus_of(reading),
            difficulty=difficulty_of(reading),
            ignores_naturals="impossible" in reading,
        )

    def stake(self, reading: Reading) -> Stake | None:
        if unsure := reading.one("maybe-luck"):
            meant = f"sue:{unsure.values.get('n', 1)}"
            raise ask_about(reading, unsure, "luck-or-check", [meant])
        luck = reading.one("luck")
        points = _points_of(luck) if luck else 0
        if not 0 <= points <= MAX_LUCK:
            raise Refusal("luck-points", limit=MAX_LUCK)
        return Stake(LUCK_POINTS, points) if points else None

    def check_incomplete(self, terms: Sequence[Term]) -> None:
        """Ask about a line that only spends luck, which is probably for the roll before it."""
        if [term.slot for term in terms] in (["luck"], ["maybe-luck"]):
            points = str(_points_of(terms[0]))
            spending = for_command(Fix(points, "spend", points), "suerte gastar")
            raise Refusal("luck-alone", fixes=[spending])


def _points_of(luck: Term) -> int:
    """Return the points that a term spends: 2 for `sue:2` or `🍀🍀`, and 1 for `uso suerte`."""
    return int(luck.value) if luck.values else _CLOVERS.get(luck.code, 1)


def difficulty_of(reading: Reading) -> int | None:
    """Return the GD that a line gives, by its number or by the name of its grade."""
    difficulty = reading.value("difficulty")
    return None if difficulty is None else int(difficulty)


def _check_base_dice(reading: Reading, intent: Intent, is_check: bool) -> None:
    """Refuse what looks like a check with other dice than its two. More are bought with luck."""
    [dice] = reading.all("dice")
    first = reading.line.tokens[dice.start]
    count, _, sides = first.text.partition("d")
    is_six_sided = first.kind == DICE and count.isdigit() and sides in ("", "6")
    if is_check:
        # In `/chequeo`: `1d agi`, `4d`.
        looks_like_check = bool(intent.scores) or (is_six_sided and int(count) > BASE_DICE)
    else:
        # In `/tirar`, only the book's notation does: `4d agi`, but not `4d6+agi`.
        looks_like_check = bool(intent.scores) and is_six_sided and not sides and count != "1"
    if looks_like_check and not (intent.is_damage and intent.difficulty is None):
        raise Refusal("dice-beyond-pair", text=first.text)


ROLLS = FantasiaRolls()
