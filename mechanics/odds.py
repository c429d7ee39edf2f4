"""Work out the exact odds of a roll.

Every way that its dice can fall is judged by the same code that judges a real throw. A `count` is
the number of equally likely ways in which something happens. A step is a rough unit of work.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, product
from typing import Any, Protocol

from mechanics.dice.effort import effort
from mechanics.dice.limits import MAX_DICE
from mechanics.dice.notation import parse
from mechanics.dice.roll import Outcome
from mechanics.dice.source import Faces, ScriptedDice
from mechanics.dice.tree import Die, Expression, Pool
from mechanics.harm import Harm
from mechanics.rolls import BaseRoll, Boost, Stake
from mechanics.states import Scale
from mechanics.sums import Sum

# Odds that take up to this many steps are worked out on the spot.
QUICK_STEPS = 12_000
# Odds that take more than this are refused.
MAX_STEPS = 5_000_000

_STEPS_TO_JUDGE = 25
_MOST_BANDS = 30
# The share of rolls, at each end, that is not usual.
_UNUSUAL_TAIL = Fraction(1, 20)
# The share of rolls, at each end, that a chart of many totals leaves out.
_UNCHARTED_TAIL = Fraction(1, 2000)

# One way to make a roll: its plan, and what is staked on it.
Way = tuple[BaseRoll, Stake | None]


class Question(Protocol):
    """Odds that are asked for. It is plain data, so that another process can answer it."""

    @property
    def steps(self) -> float: ...

    def answer(self) -> Any: ...


class CountsOwnThrows(ABC):
    """A game's roll of any dice, which is judged by more than their total."""

    @property
    @abstractmethod
    def expression(self) -> Expression:
        """Return its dice."""

    @abstractmethod
    def counting_steps(self) -> float:
        """Return an upper estimate of the work that it adds to that of counting its totals."""

    @abstractmethod
    def possible_throws(self) -> Iterator[tuple[Any, int]]:
        """Yield itself as it is thrown in each distinct way, with the count of that way."""


@dataclass(frozen=True, slots=True)
class Band:
    """The chance of a run of totals, and the part of that chance that succeeds."""

    low: int
    high: int
    chance: Fraction
    passing: Fraction
    # The chance of `low` or more.
    at_least: Fraction


@dataclass(frozen=True, slots=True)
class Odds:
    """What a roll is likely to come to."""

    # None for a roll with no difficulty.
    success: Fraction | None
    mean: Fraction
    # None where dice explode.
    bounds: tuple[int, int] | None
    # The totals that hold at least nine rolls in ten.
    usual: tuple[int, int]
    bands: tuple[Band, ...]
    # The chance of each result, by its name and its verdict, if any result has a name.
    outcomes: tuple[tuple[str, bool | None, Fraction], ...] = ()


def steps(roll: BaseRoll, stake: Stake | None = None) -> float:
    """Return an upper estimate of the work that `odds` will take."""
    bought = effort(Pool(stake.points, Die(6)) if stake else 0)
    if isinstance(roll, CountsOwnThrows):
        own = effort(roll.expression)
        return own.steps + own.values * _STEPS_TO_JUDGE + roll.counting_steps()
    if isinstance(roll, Sum):
        own = effort(parse(roll.notation).expression)
        return own.steps + bought.steps + own.values * bought.values * _STEPS_TO_JUDGE
    return bought.steps + len(_count_own_faces(roll)) * bought.values * _STEPS_TO_JUDGE


@lru_cache(maxsize=4096)
def quick_chance(roll: BaseRoll, stake: Stake | None = None) -> Fraction | None:
    """Return a planned roll's chance of success, or None if it has none or that is slow to find."""
    if not roll.is_tested or steps(roll, stake) > QUICK_STEPS:
        return None
    return _chance_of_success(roll, *_count_results(_possible_throws(roll, stake)))


def odds(roll: BaseRoll, stake: Stake | None = None) -> Odds:
    """Return the odds of a planned roll or, if it is repeated, of each repeat."""
    throws = list(_possible_throws(roll, stake))
    totals, passing = _count_results(throws)
    summary = replace(summarize(totals, passing), outcomes=_outcome_chances(throws))
    bounds = None if _is_endless(roll) else summary.bounds
    return replace(summary, success=_chance_of_success(roll, totals, passing), bounds=bounds)


def _outcome_chances(
    throws: Iterable[tuple[BaseRoll, int]],
) -> tuple[tuple[str, bool | None, Fraction], ...]:
    """Return the chance of each named result and of the unnamed ones, successes first."""
    counts = Counter[tuple[str, bool | None]]()
    for thrown, count in throws:
        counts[thrown.label, thrown.success] += count
    if not any(label for label, _ in counts):
        return ()
    ordered = sorted(counts, key=lambda outcome: (True, None, False).index(outcome[1]))
    return tuple((*outcome, Fraction(counts[outcome], counts.total())) for outcome in ordered)


def harm_steps(harm: Harm) -> float:
    """Return an upper estimate of the work that an attack's damage dice add."""
    return steps(harm.dice) if harm.dice else 0


def harm_odds(
    roll: BaseRoll, stake: Stake | None, harm: Harm, taken: Scale | None
) -> Mapping[int, Fraction]:
    """Return the chance of each amount of damage that an attack may do. A miss does 0."""
    attacks = list(_possible_throws(roll, stake))
    damages: Iterable[tuple[BaseRoll | None, int]] = [(None, 1)]
    if harm.dice:
        damages = _possible_throws(harm.dice)
        # Every hit rolls the same damage dice, so one hit and one miss can stand for them all.
        counts = Counter[bool | None]()
        for attack, count in attacks:
            counts[attack.success] += count
        examples = {attack.success: attack for attack, _ in attacks}
        attacks = [(attack, counts[is_hit]) for is_hit, attack in examples.items()]

    amounts: Counter[int] = Counter()
    for (attack, attack_count), (damage, damage_count) in product(attacks, damages):
        amounts[harm.amount(attack, damage, taken) or 0] += attack_count * damage_count
    return {amount: Fraction(count, amounts.total()) for amount, count in amounts.items()}


def _chance_of_success(
    roll: BaseRoll, totals: Counter[int], passing: Counter[int]
) -> Fraction | None:
    if not roll.is_tested:
        return None
    chance = Fraction(passing.total(), totals.total())
    # Explosions are followed only so far, and further ones may yet reach the difficulty.
    return Fraction(1, 10**12) if not chance and _is_endless(roll) else chance


def _is_endless(roll: BaseRoll) -> bool:
    """Return whether a roll has no highest total, because its dice explode."""
    if isinstance(roll, CountsOwnThrows):
        return effort(roll.expression).is_endless
    return isinstance(roll, Sum) and effort(parse(roll.notation).expression).is_endless


def _count_results(throws: Iterable[tuple[BaseRoll, int]]) -> tuple[Counter[int], Counter[int]]:
    """Return the count of each total, and how much of that count succeeds."""
    totals: Counter[int] = Counter()
    passing: Counter[int] = Counter()
    for thrown, count in throws:
        totals[thrown.total] += count
        if thrown.success:
            passing[thrown.total] += count
    return totals, passing


def _possible_throws(roll: BaseRoll, stake: Stake | None = None) -> Iterator[tuple[BaseRoll, int]]:
    """Yield the roll as it is thrown in each distinct way, with the count of that way."""
    if stake:
        # Several dice are bought only to be added up, so their sum can stand for them as one face.
        sums = count_totals(Pool(stake.points, Die(6))).items()
        for (thrown, count), (face, face_count) in product(_possible_throws(roll), sums):
            yield thrown.boosted(Boost(stake.reserve, stake.points, (face,))), count * face_count
    elif isinstance(roll, CountsOwnThrows):
        yield from roll.possible_throws()
    elif isinstance(roll, Sum):
        for total, count in count_totals(parse(roll.notation).expression).items():
            yield replace(roll, outcomes=(Outcome(total, (), ()),)), count
    else:
        for faces, count in _count_own_faces(roll).items():
            yield roll.thrown(ScriptedDice(faces)), count


def _count_own_faces(roll: BaseRoll) -> Mapping[Faces, int]:
    """Return `count_faces` for a game's own roll, which is thrown once to learn its dice."""
    thrown = roll.thrown(ScriptedDice([1] * MAX_DICE))
    return count_faces(len([*thrown.drawn()]))


@cache
def count_faces(dice: int) -> Mapping[Faces, int]:
    """Return the count of each set of faces of a few six-sided dice, whatever their order."""
    return Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice))


def count_totals(expression: Expression) -> Mapping[int, int]:
    """Return the count of each total that some dice can give."""
    # icepool takes a tenth of a second to import, and most tables never need it.
    from mechanics.dice.odds import ways

    return ways(expression)


def summarize(totals: Counter[int], passing: Counter[int]) -> Odds:
    """Return the odds of these counts of totals, in a few bands however many totals there are."""
    whole = totals.total()
    values = sorted(totals)
    up_to = dict(zip(values, accumulate(totals[value] for value in values), strict=True))

    def range_without(tail: Fraction) -> tuple[int, int]:
        """Return the lowest and the highest total once this share is cut from each end."""
        edge = whole * tail.numerator // tail.denominator
        inside = [v for v in values if up_to[v] > edge and up_to[v] - totals[v] < whole - edge]
        return inside[0], inside[-1]

    bounds = values[0], values[-1]
    low, high = bounds if len(values) <= _MOST_BANDS else range_without(_UNCHARTED_TAIL)
    charted = [value for value in values if low <= value <= high]
    band_width = 1 if len(charted) <= _MOST_BANDS else (high - low) // _MOST_BANDS + 1
    runs: dict[int, list[int]] = {}
    for value in charted:
        runs.setdefault((value - low) // band_width, []).append(value)

    bands = [
        Band(
            low=run[0],
            high=run[-1],
            chance=Fraction(sum([totals[value] for value in run]), whole),
            passing=Fraction(sum([passing[value] for value in run]), whole),
            at_least=Fraction(whole - up_to[run[0]] + totals[run[0]], whole),
        )
        for run in runs.values()
    ]
    mean = Fraction(sum([value * count for value, count in totals.items()]), whole)
    success = Fraction(passing.total(), whole)
    return Odds(success, mean, bounds, range_without(_UNUSUAL_TAIL), tuple(bands))
