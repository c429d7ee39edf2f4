"""The questions of `/probabilidad`. Each is plain data, so that another process can answer it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.core.combat import Armour, Means, Strike
from bot.core.games import default_game
from bot.core.orders import RollOrder
from bot.core.stored import Roll
from bot.core.table import Character, sheet_of
from bot.features.combat.attacks.strikes import record_targets
from mechanics.dice.notation import parse
from mechanics.harm import Harm
from mechanics.odds import MAX_STEPS, Odds, Way, harm_odds, harm_steps, odds, steps
from mechanics.pools import Gauge
from mechanics.refusal import Refusal
from mechanics.rolls import Stake
from mechanics.states import Scale


@dataclass(frozen=True)
class RollQuestion:
    """Asks for the odds of a roll, and of the other ways to make it."""

    # The game whose ways of making it are compared.
    game: str
    roll: Roll
    stake: Stake | None
    character: Character | None
    # Whether it is rolled several times, as `6x 4d6` is.
    repeats: bool
    # The ways to make it that are worth comparing, this one among them.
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
    """Asks for the odds of an attack's roll, and of each amount of damage."""

    check: RollQuestion
    means: Means
    defence: str
    harm: Harm
    is_provoking: bool
    # The target's name. Its numbers follow only if the asker may know them.
    target: str = ""
    health: Gauge | None = None
    taken: Scale | None = None
    armour: Armour | None = None

    @property
    def steps(self) -> float:
        return 2 * self.check.steps + harm_steps(self.harm)

    def answer(self) -> tuple[dict[Way, Odds], Mapping[int, Fraction]]:
        amounts: dict[int, Fraction] = defaultdict(Fraction)
        for amount, chance in harm_odds(*self.check.asked, self.harm, self.taken).items():
            amounts[self.armour.reduced(amount) if self.armour else amount] += chance
        return self.check.answer(), amounts


def roll_question(order: RollOrder, planned: Roll, character: Character | None) -> RollQuestion:
    """Return the question about a roll, with the other ways in which its roller could make it."""
    if character and planned.game not in (None, character.sheet.kind):
        character = None
    game = character.sheet.kind if character else order.intent.game
    notation = order.intent.notation
    question = _with_ways(game, planned, order.stake, character)
    return replace(question, repeats=bool(notation) and parse(notation).repeats > 1)


def _with_ways(game: str, roll: Roll, stake: Stake | None, who: Character | None) -> RollQuestion:
    """Return a question that also compares the game's ways to roll, unless that is too costly."""
    ways = default_game(game).ways(roll, stake, sheet_of(who)) if roll.game or who or stake else ()
    question = RollQuestion(game, roll, stake, who, False, tuple(ways))
    return question if question.steps <= MAX_STEPS else replace(question, ways=())


def attack_question(
    strike: Strike, stake: Stake | None, target: str, known: list[Character]
) -> AttackQuestion:
    """Return the question about an attack. `known` has its target if the asker controls that."""
    if strike.roll is None:
        raise Refusal("odds-no-roll")
    if stake:
        strike.roll.admit(stake)
    aimed = record_targets(strike, known)
    return AttackQuestion(
        _with_ways(strike.attacker.sheet.kind, strike.roll, stake, strike.attacker),
        strike.means,
        strike.defence,
        strike.harm,
        strike.provoked is not None,
        target,
        known[0].sheet.health if known else None,
        aimed[0].scale if aimed else None,
        aimed[0].armour if aimed else None,
    )
