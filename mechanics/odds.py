"""The odds of a roll: every way that its dice can fall, judged by the code that judges a throw."""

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

# Work that is done on the spot, and work that is not done at all.
QUICK_STEPS = 12_000
MAX_STEPS = 5_000_000

_STEPS_TO_JUDGE = 25
_MOST_BANDS = 30
_TAIL = Fraction(1, 20)
_UNSEEN_TAIL = Fraction(1, 2000)

# One way to make a roll.
Way = tuple[BaseRoll, Stake | None]


class Question(Protocol):
    """Odds that are asked for. It is plain data, so that another process can answer it."""

    @property
    def steps(self) -> float: ...

    def answer(self) -> Any: ...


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
    success: Fraction | None
    mean: Fraction
    # None where dice explode.
    bounds: tuple[int, int] | None
    # The totals that hold at least nine rolls in ten.
    usual: tuple[int, int]
    bands: tuple[Band, ...]


def steps(roll: BaseRoll, stake: Stake | None = None) -> float:
    """An upper estimate of what `odds` will cost."""
    own = effort(parse(roll.notation).expression) if isinstance(roll, Sum) else None
    falls = own.values if own else len(falls_of(_dice_count(roll)))
    bought = effort(Pool(stake.points, Die(6)) if stake else 0)
    return (own.steps if own else 0) + bought.steps + falls * bought.values * _STEPS_TO_JUDGE


@lru_cache(maxsize=4096)
def quick_chance(roll: BaseRoll, stake: Stake | None = None) -> Fraction | None:
    """The chance of success of a planned roll, if it has one that costs next to nothing."""
    if roll.difficulty is None or steps(roll, stake) > QUICK_STEPS:
        return None
    return _success(roll, *_count(roll, stake))


def odds(roll: BaseRoll, stake: Stake | None = None) -> Odds:
    """Of a planned roll or, if it is repeated, of each repeat."""
    totals, passing = _count(roll, stake)
    described = describe(totals, passing)
    bounds = None if _is_endless(roll) else described.bounds
    return replace(described, success=_success(roll, totals, passing), bounds=bounds)


def harm_steps(harm: Harm) -> float:
    return steps(harm.dice) if harm.dice else 0


def harm_odds(
    roll: BaseRoll, stake: Stake | None, harm: Harm, taken: Scale | None
) -> Mapping[int, Fraction]:
    """The chance of each amount of PV, where a miss is 0."""
    throws = [*(_boosted(_throws(roll), stake) if stake else _throws(roll))]
    if harm.dice:
        # All that hit do the same damage, so one can stand for them.
        counts = Counter[bool | None]()
        for thrown, ways in throws:
            counts[thrown.success] += ways
        throws = [(t, counts[hit]) for hit, t in {t.success: t for t, _ in throws}.items()]
    falls: Iterable[tuple[BaseRoll | None, int]] = _throws(harm.dice) if harm.dice else [(None, 1)]
    amounts: Counter[int] = Counter()
    for (thrown, ways), (damage, times) in product(throws, falls):
        amounts[harm.amount(thrown, damage, taken) or 0] += ways * times
    return {amount: Fraction(ways, amounts.total()) for amount, ways in amounts.items()}


def _success(roll: BaseRoll, totals: Counter[int], passing: Counter[int]) -> Fraction | None:
    if roll.difficulty is None:
        return None
    chance = Fraction(passing.total(), totals.total())
    # Explosions that were not followed may yet reach a total that no counted way does.
    return Fraction(1, 10**12) if not chance and _is_endless(roll) else chance


def _is_endless(roll: BaseRoll) -> bool:
    return isinstance(roll, Sum) and effort(parse(roll.notation).expression).is_endless


def _count(roll: BaseRoll, stake: Stake | None) -> tuple[Counter[int], Counter[int]]:
    """The ways to each total, and how many of them succeed."""
    totals: Counter[int] = Counter()
    passing: Counter[int] = Counter()
    throws = _throws(roll)
    for thrown, ways in _boosted(throws, stake) if stake else throws:
        totals[thrown.total] += ways
        if thrown.success:
            passing[thrown.total] += ways
    return totals, passing


def _throws(roll: BaseRoll) -> Iterator[tuple[BaseRoll, int]]:
    if isinstance(roll, Sum):
        for total, ways in _ways(parse(roll.notation).expression).items():
            yield replace(roll, outcomes=(Outcome(total, (), ()),)), ways
    else:
        for faces, ways in falls_of(_dice_count(roll)).items():
            yield roll.thrown(ScriptedDice(faces)), ways


def _boosted(
    throws: Iterator[tuple[BaseRoll, int]], stake: Stake
) -> Iterator[tuple[BaseRoll, int]]:
    # Several dice are bought only to be added up, so one face can stand for them all.
    bought = _ways(Pool(stake.points, Die(6))).items()
    for (thrown, ways), (face, times) in product(throws, bought):
        yield thrown.boosted(Boost(stake.reserve, stake.points, (face,))), ways * times


def _dice_count(roll: BaseRoll) -> int:
    return len([*roll.thrown(ScriptedDice([1] * MAX_DICE)).drawn()])


@cache
def falls_of(count: int) -> Mapping[Faces, int]:
    """The ways that a few six-sided dice can fall, their order aside."""
    return Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=count))


def _ways(expression: Expression) -> Mapping[int, int]:
    # icepool takes a tenth of a second to import, and most tables never need it.
    from mechanics.dice.odds import ways

    return ways(expression)


def describe(totals: Counter[int], passing: Counter[int]) -> Odds:
    """The odds of these ways, in a size that does not grow with their number."""
    whole, values = totals.total(), sorted(totals)
    up_to = dict(zip(values, accumulate(totals[value] for value in values), strict=True))

    def middle(tail: Fraction) -> tuple[int, int]:
        edge = whole * tail.numerator // tail.denominator
        inside = [v for v in values if up_to[v] > edge and up_to[v] - totals[v] < whole - edge]
        return inside[0], inside[-1]

    low, high = (values[0], values[-1]) if len(values) <= _MOST_BANDS else middle(_UNSEEN_TAIL)
    shown = [value for value in values if low <= value <= high]
    width = 1 if len(shown) <= _MOST_BANDS else (high - low) // _MOST_BANDS + 1
    runs: dict[int, list[int]] = {}
    for value in shown:
        runs.setdefault((value - low) // width, []).append(value)
    bands = [
        Band(
            run[0],
            run[-1],
            Fraction(sum([totals[value] for value in run]), whole),
            Fraction(sum([passing[value] for value in run]), whole),
            Fraction(whole - up_to[run[0]] + totals[run[0]], whole),
        )
        for run in runs.values()
    ]
    mean = Fraction(sum([value * ways for value, ways in totals.items()]), whole)
    success = Fraction(passing.total(), whole)
    return Odds(success, mean, (values[0], values[-1]), middle(_TAIL), tuple(bands))
