"""Read a roll of Sistema D6: `3d-medio fis atl dif 7`, `reflejos dif 6` or `2d6+fis`."""

from bot.core.context import Context
from bot.core.registry import System
from bot.core.stored import Rules, Sheet
from bot.games.d6.horror.reading import horror_question
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Known, Words
from bot.grammar.terms import Reading
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import listed_words
from bot.reading.asking import ask_about
from bot.reading.rolls import (
    BONUS,
    CIRCUMSTANCES,
    DIFFICULTY,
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
from bot.reading.secrecy import prose_line
from bot.text.words import spellings
from mechanics import pools
from mechanics.d6.creation import added_techniques
from mechanics.d6.modes import Mode
from mechanics.d6.rules import D6Rules
from mechanics.d6.scores import OPTIONAL_TECHNIQUES
from mechanics.d6.sheet import D6Sheet
from mechanics.odds import Question
from mechanics.refusal import Refusal, rewriting_fixes
from mechanics.rolls import Intent, Stake

TECHNIQUES = ("d6.technique", "d6.optional-technique")
ROLLED_SCORES = ("d6.attribute", *TECHNIQUES, "d6.funds", "d6.save", "d6.derived")

MODE = Slot("d6.mode", subject=True)
DIE = Slot("d6.die", rivals=("mode",))
FORTUNE = Slot("d6.fortune", name="luck")
NO_LUCK = Slot("d6.not-of-a-roll", refused=True)
# Either is a roll with no score.
_DICE = ("mode", "die")

TEST = Grammar(
    "d6.test",
    [
        Slot("d6.attribute", also=("d6.joined-attribute",), subject=True, optional_with=_DICE),
        Slot(
            "d6.technique",
            also=("d6.optional-technique", "d6.funds", "d6.own-technique", "d6.joined-technique"),
            needs="attribute",
        ),
        Slot(
            "d6.save",
            also=("d6.derived",),
            subject=True,
            rivals=("attribute", "technique"),
            optional_with=_DICE,
        ),
        MODE,
        DIE,
        # With no score, only Afortunado tells a test's die from a plain one.
        Slot(
            "d6.die",
            name="lone-die",
            subject=True,
            needs="luck",
            rivals=("mode", "die", "attribute", "save"),
        ),
        BONUS,
        DIFFICULTY,
        # The book writes a save as «REF 6».
        Slot("d6.bare-difficulty", after="save", rivals=("difficulty",)),
        FORTUNE,
        *CIRCUMSTANCES,
        Slot("d6.named-difficulty", rivals=("difficulty",), refused=True),
        Slot("d6.not-of-a-test", also=("d6.other-game",), refused=True),
        EITHER,
        NO_ADVANTAGE,
        NO_LUCK,
    ],
    holes=ROLL_HOLES | {"technique": Known("own score"), "score": Words(ROLLED_SCORES)},
    joints=(*JOINTS, "roll.plus"),
    is_action=True,
    missing="no-dice",
)
SUM = Grammar(
    "d6.sum",
    [
        *SUM_SLOTS,
        Slot("d6.knowledge", after="short-score"),
        FORTUNE,
        *CIRCUMSTANCES,
        NO_LUCK,
        Slot("d6.other-game", refused=True),
        # A sum has no mode, but `3d meido` is a slip of one.
        Slot("d6.mode", rivals=("dice",)),
    ],
    holes=ROLL_HOLES
    | {"score": Words(ROLLED_SCORES, also="own score"), "short": Words(("d6.short",))},
    joints=JOINTS,
    is_action=True,
    missing="no-dice",
)


class D6Rolls(RollDialect):
    """How a test or a sum of Sistema D6 is typed."""

    sum = SUM

    def test(self, setting: Setting) -> Grammar:
        return TEST

    def intent(self, reading: Reading, setting: Setting) -> Intent:
        if reading.grammar == SUM.name:
            if setting.table is System.D6:
                _check_three_dice(reading)
            return sum_intent(reading, System.D6)
        _check_knowledge(reading)
        scores = [reading.value(slot) for slot in ("attribute", "technique", "save")]
        return Intent(
            game=System.D6.value,
            scores=tuple(filter(None, scores)),
            mode=mode_of(reading) or "",
            bonus=bonus_of(reading),
            difficulty=reading.value("difficulty", reading.value("bare-difficulty")),
        )

    def stake(self, reading: Reading) -> Stake | None:
        return Stake(pools.FORTUNE, 1) if "luck" in reading else None

    def own_scores(self, rules: Rules, sheet: Sheet | None) -> tuple[str, ...]:
        assert isinstance(rules, D6Rules)
        added = added_techniques(D6Sheet.of(sheet), rules)
        return tuple([name for name in added if name not in OPTIONAL_TECHNIQUES])

    def question(self, ctx: Context | None, text: str, acting_as: str | None) -> Question | None:
        line = prose_line(text)
        found = listed_words("d6.horror").find(line.tokens, 0) if line.tokens else []
        if not found:
            return None
        _, end = found[0]
        with rewriting_fixes(lambda fix: f"{line.text(0, end)} {fix}"):
            return horror_question(ctx, Line.of(text).replacing(0, end), acting_as)


def mode_of(reading: Reading) -> Mode | None:
    """Return the way of getting the die that a line names, if it does."""
    named = reading.all("mode", "die", "lone-die")
    return Mode(named[0].code) if named else None


def _check_knowledge(reading: Reading) -> None:
    """Ask about the «con» of `soc con dif 6`, since Conocimiento seldom goes with FIS or SOC."""
    technique = reading.one("technique")
    if technique is None or technique is reading.terms[-1] or reading.value("attribute") == "men":
        return
    if reading.line.is_everyday(*technique.span):
        raise ask_about(reading, technique, "con-or-with", spellings("d6.knowledge")["con"][-1:])


def _check_three_dice(reading: Reading) -> None:
    """Ask about `3d dif 7` and `3d6 fis`, which look like a test, where the median is taken."""
    [dice] = reading.all("dice")
    first = reading.line.tokens[dice.start].text
    unsigned = [term for term in reading.terms if "short" in term.values]
    if first == "3d" and "difficulty" in reading:
        summed = reading.line.replacing(dice.start, dice.start + 1, "3d6")
    elif dice.value == "3d6" and unsigned and "added-score" not in reading:
        text = reading.text(unsigned[0])
        is_after_dice = unsigned[0].start > dice.start
        summed = reading.replacing(unsigned[0], f"+{text}" if is_after_dice else f"{text} +")
    else:
        return
    median = reading.line.replacing(dice.start, dice.start + 1, Mode.MEDIAN)
    raise Refusal("median-or-sum", fixes=[median, summed])


ROLLS = D6Rolls()
