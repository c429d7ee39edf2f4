"""What `/probabilidad` is asked. A question is plain data, so another process can answer it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.core import names
from bot.core.combat import Means
from bot.core.context import Context
from bot.core.games import own_game, read_roll
from bot.core.registry import System
from bot.core.stored import Roll, Rules, Sheet
from bot.core.table import Character, sheet_of
from bot.features.attacks import orders
from bot.features.attacks import play as attacks
from bot.features.fights.fighters import fighter
from bot.features.rolls import play as rolls
from bot.text.comments import SUBJECTS
from bot.text.line import Line
from bot.text.rolls import Order
from bot.text.terms import Kind
from mechanics.harm import Harm
from mechanics.odds import MAX_STEPS, Odds, Question, Way, harm_odds, harm_steps, odds, steps
from mechanics.pools import Reserve
from mechanics.refusal import Refusal
from mechanics.rolls import Stake
from mechanics.states import Scale

_ATTACK = re.compile(r"^/?atacar ", re.IGNORECASE)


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


@dataclass(frozen=True)
class AttackQuestion:
    check: RollQuestion
    means: Means
    defence: str
    harm: Harm
    is_provoking: bool
    # A target that the asker may not know the numbers of is only named.
    target: str = ""
    health: int | None = None
    taken: Scale | None = None

    @property
    def steps(self) -> float:
        return 2 * self.check.steps + harm_steps(self.harm)

    def answer(self) -> tuple[dict[Way, Odds], Mapping[int, Fraction]]:
        return self.check.answer(), harm_odds(*self.check.asked, self.harm, self.taken)


def ask(
    ctx: Context | None, text: str, acting_as: str | None, target: str | None = None
) -> Question:
    """Reads only the line and sheets that the actor controls, so it can give no secret away."""
    for system in System:
        if asked := own_game(system).question(ctx, Line.read(text), acting_as):
            return asked
    if ctx and (target or _ATTACK.match(text)):
        return _affordable(_about_attack(ctx, _ATTACK.sub("", text), acting_as, target))
    try:
        return _affordable(_about_roll(ctx, text, acting_as))
    except Refusal:
        with suppress(Refusal):
            if ctx:
                return _affordable(_about_attack(ctx, text, acting_as, None))
        raise


def _affordable(question: Question) -> Question:
    if question.steps > MAX_STEPS:
        raise Refusal("odds-too-costly")
    return question


def _about_roll(ctx: Context | None, text: str, acting_as: str | None) -> RollQuestion:
    if ctx:
        text, acting_as, _ = rolls.called(ctx, text, acting_as)
    character = rolls.roller(ctx, acting_as) if ctx else None
    order = read_any(text, ctx.table.rules if ctx else None, sheet_of(character))
    if character and order.roll.game not in (None, character.sheet.kind):
        character = None
    game = character.sheet.kind if character else order.intent.game
    question = _with_ways(game, order.roll, order.stake, character)
    return replace(question, repeats=bool(order.phrase.of(Kind.REPEAT)))


def _with_ways(game: str, roll: Roll, stake: Stake | None, who: Character | None) -> RollQuestion:
    ways = own_game(game).ways(roll, stake, sheet_of(who)) if roll.game or who or stake else ()
    question = RollQuestion(game, roll, stake, who, False, tuple(ways))
    return question if question.steps <= MAX_STEPS else replace(question, ways=())


def _about_attack(
    ctx: Context, text: str, acting_as: str | None, name: str | None
) -> AttackQuestion:
    attacker, target = fighter(ctx, acting_as), names.find(ctx, name) if name else None
    known = [target] if target and ctx.controls(target) else []
    order, strike = orders.tried(ctx, attacker, text, known)
    if name is None and not any(term.role in SUBJECTS for term in order.phrase.terms):
        raise Refusal("which-attack")
    if strike.roll is None:
        raise Refusal("odds-no-roll")
    if order.stake:
        strike.roll.admit(order.stake)
    aimed = attacks.aimed_at(known, strike, order.intent.difficulty)
    roll = attacks.against(strike, aimed, order.intent.difficulty)
    return AttackQuestion(
        _with_ways(attacker.sheet.kind, roll, order.stake, attacker),
        strike.means,
        strike.defence,
        strike.harm,
        strike.provoked is not None,
        target.name if target else "",
        known[0].sheet.left(Reserve.HEALTH) if known else None,
        aimed[0].scale if aimed else None,
    )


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
