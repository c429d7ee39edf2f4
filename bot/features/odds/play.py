"""What `/probabilidad` is asked. A question is plain data, so another process can answer it."""

from dataclasses import dataclass, replace
from functools import singledispatch

from bot.core import names
from bot.core.context import Context
from bot.core.games import System, read_roll
from bot.core.table import Character, Rules, Sheet
from bot.features.rolls import play as rolls
from bot.games.d6.lines.horror import read_horror
from bot.text.rolls import Order, Roll
from bot.text.terms import Kind
from mechanics.d6.checks import D6Test
from mechanics.d6.horror import Horror
from mechanics.d6.modes import CHOICES, Mode
from mechanics.d6.odds import STEPS_FOR_EACH_SHEET, Peril, perils
from mechanics.d6.rules import D6Rules, OccultRule
from mechanics.d6.sheet import D6Sheet
from mechanics.odds import MAX_STEPS, Odds, odds, steps
from mechanics.pools import Reserve
from mechanics.refusal import Refusal
from mechanics.rolls import BaseRoll, Stake

_FEWEST_LUCK_SHOWN, _MOST_LUCK_SHOWN = 3, 6

# One way to make a roll.
Way = tuple[BaseRoll, Stake | None]


@dataclass(frozen=True)
class RollQuestion:
    roll: Roll
    stake: Stake | None
    character: Character | None
    repeats: bool
    # The other ways to make it, this one among them.
    ways: tuple[Way, ...]

    @property
    def asked(self) -> Way:
        return self.roll, self.stake

    @property
    def steps(self) -> float:
        return sum([steps(*way) for way in {self.asked, *self.ways}])

    def answer(self) -> dict[Way, Odds]:
        return {way: odds(*way) for way in {self.asked, *self.ways}}


@dataclass(frozen=True)
class HorrorQuestion:
    level: Horror
    modifier: int
    rule: OccultRule
    # With nobody, a blank sheet faces it.
    characters: tuple[Character, ...] = ()

    @property
    def steps(self) -> float:
        return len(self.characters) * STEPS_FOR_EACH_SHEET

    def answer(self) -> tuple[Odds, list[Peril]]:
        sheets = [D6Sheet.of(each.sheet) for each in self.characters] or [D6Sheet()]
        return perils(self.level, self.modifier, self.rule, sheets)


def ask(ctx: Context | None, text: str, acting_as: str | None) -> RollQuestion | HorrorQuestion:
    """Reads only the line and sheets that the actor controls, so it can give no secret away."""
    if horror := read_horror(text):
        return ask_horror(ctx, *horror, acting_as)
    character = rolls.roller(ctx, acting_as) if ctx else None
    rules, sheet = ctx.table.rules if ctx else None, character.sheet if character else None
    _, order = read_any(ctx.expanded(text) if ctx else text, rules, sheet)
    if character and order.roll.game not in (None, character.sheet.kind):
        character = sheet = None
    ways = tuple(_ways(order.roll, order.stake, sheet))
    repeats = bool(order.phrase.of(Kind.REPEAT))
    question = RollQuestion(order.roll, order.stake, character, repeats, ways)
    if question.steps > MAX_STEPS:
        question = replace(question, ways=())
    if question.steps > MAX_STEPS:
        raise Refusal("odds-too-costly")
    return question


def ask_horror(
    ctx: Context | None, level: Horror, modifier: int, acting_as: str | None
) -> HorrorQuestion:
    if ctx is None:
        return HorrorQuestion(level, modifier, D6Rules().occult)
    rule = ctx.rules_of(D6Rules).occult
    if ctx.is_gm and acting_as is None:
        return HorrorQuestion(level, modifier, rule, tuple(ctx.table.party))
    return HorrorQuestion(level, modifier, rule, (names.own(ctx, acting_as),))


def read_any(text: str, rules: Rules | None, sheet: Sheet | None) -> tuple[System, Order]:
    """A line as `/tirar` reads it or, if that cannot, as `/chequeo` does."""
    refusals = {}
    for command in System:
        try:
            order = read_roll(text, command, rules, sheet)
            _admit(order)
        except Refusal as refusal:
            refusals[command.value] = refusal
        else:
            return command, order
    raise refusals[rules.kind] if rules else max(refusals.values(), key=_is_about_the_line)


def _is_about_the_line(refusal: Refusal) -> bool:
    return refusal.reason != "no-luck-in-d6"


def _admit(order: Order) -> None:
    try:
        if order.stake:
            order.roll.admit(order.stake)
    except Refusal as refusal:
        refusal.fixes = (order.restaked(),)
        raise


@singledispatch
def _ways(roll: BaseRoll, stake: Stake | None, sheet: Sheet | None) -> list[Way]:
    """The roll with each further point of luck, if it takes any."""
    plays_luck = Reserve.LUCK in sheet.pools if sheet else roll.game or stake
    if not plays_luck or Stake(Reserve.LUCK, 1) not in roll.stakes():
        return []
    left = sheet.left(Reserve.LUCK) if sheet else 0
    most = min(max(left, _FEWEST_LUCK_SHOWN), _MOST_LUCK_SHOWN)
    return [(roll, None), *((roll, Stake(Reserve.LUCK, n + 1)) for n in range(most))]


@_ways.register
def _(roll: D6Test, stake: Stake | None, sheet: Sheet | None) -> list[Way]:
    """The test in each mode, and with Afortunado for whoever has it."""
    ways: list[Way] = [(replace(roll, mode=mode), None) for mode in CHOICES]
    if stake or (sheet and sheet.left(Reserve.FORTUNE)):
        rolled = [replace(roll, mode=mode) for mode in CHOICES if mode is not Mode.TAKE]
        ways += [(each, Stake(Reserve.FORTUNE, 1)) for each in rolled]
    return ways
