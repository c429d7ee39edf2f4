"""What `/probabilidad` is asked. A question is plain data, so another process can answer it."""

from dataclasses import dataclass, replace

from bot.core.context import Context
from bot.core.games import own_game, read_roll
from bot.core.registry import System
from bot.core.stored import Roll, Rules, Sheet
from bot.core.table import Character, sheet_of
from bot.features.rolls import play as rolls
from bot.text.line import Line
from bot.text.rolls import Order
from bot.text.terms import Kind
from mechanics.odds import MAX_STEPS, Odds, Question, Way, odds, steps
from mechanics.refusal import Refusal
from mechanics.rolls import Stake


@dataclass(frozen=True)
class RollQuestion:
    # The game whose ways of making it are compared.
    game: str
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


def ask(ctx: Context | None, text: str, acting_as: str | None) -> Question:
    """Reads only the line and sheets that the actor controls, so it can give no secret away."""
    for system in System:
        if asked := own_game(system).question(ctx, Line.read(text), acting_as):
            return asked
    if ctx:
        text, acting_as, _ = rolls.called(ctx, text, acting_as)
    character = rolls.roller(ctx, acting_as) if ctx else None
    rules, sheet = ctx.table.rules if ctx else None, sheet_of(character)
    order = read_any(text, rules, sheet)
    if character and order.roll.game not in (None, character.sheet.kind):
        character = sheet = None
    game = sheet.kind if sheet else order.intent.game
    has_ways = order.roll.game or sheet or order.stake
    ways = tuple(own_game(game).ways(order.roll, order.stake, sheet) if has_ways else ())
    repeats = bool(order.phrase.of(Kind.REPEAT))
    question = RollQuestion(game, order.roll, order.stake, character, repeats, ways)
    if question.steps > MAX_STEPS:
        question = replace(question, ways=())
    if question.steps > MAX_STEPS:
        raise Refusal("odds-too-costly")
    return question


def read_any(text: str, rules: Rules | None, sheet: Sheet | None) -> Order:
    """A line as `/tirar` reads it or, if that cannot, as `/chequeo` does."""
    refusals = {}
    for command in System:
        try:
            order = read_roll(text, command, rules, sheet)
            with rolls.stake_fixes(order.phrase, order.stake):
                if order.stake:
                    order.roll.admit(order.stake)
        except Refusal as refusal:
            refusals[command.value] = refusal
        else:
            return order
    raise refusals[rules.kind] if rules else max(refusals.values(), key=_is_about_the_line)


def _is_about_the_line(refusal: Refusal) -> bool:
    return refusal.reason != "no-luck-in-d6"
