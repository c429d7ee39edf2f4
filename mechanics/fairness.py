"""Compare what the dice did with what fair dice would do."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, exp, lgamma, log, sqrt

# With fewer of each face expected, the chi-squared test is not to be trusted.
FEWEST_FOR_EACH_FACE = 5
# Likewise for the normal curve, with a smaller variance of the successes.
_LEAST_VARIANCE = 4


def chi_squared_p_value(counts: Sequence[int]) -> float | None:
    """Return how often a fair die's faces come out at least this uneven, or None with too few.

    This is the p-value of Pearson's chi-squared test, on the number of times that each face fell.
    """
    expected = sum(counts) / len(counts)
    if expected < FEWEST_FOR_EACH_FACE:
        return None
    half_chi2 = sum([(count - expected) ** 2 for count in counts]) / expected / 2
    if half_chi2 == 0:
        return 1

    # With whole degrees of freedom the upper tail is a finite sum. An odd number adds one term.
    terms, odd = divmod(len(counts) - 1, 2)
    powers = [term + odd / 2 for term in range(terms)]
    tail = sum([exp(power * log(half_chi2) - half_chi2 - lgamma(power + 1)) for power in powers])
    if odd:
        tail += erfc(sqrt(half_chi2))
    return min(1, tail)


def usual_counts(dice: int, sides: int) -> tuple[int, int]:
    """Return the range that the count of one face of a fair die stays in, some 19 times in 20."""
    mean = dice / sides
    margin = 2 * sqrt(dice * (sides - 1)) / sides
    return max(0, round(mean - margin)), min(dice, round(mean + margin))


@dataclass
class SuccessTally:
    """A tally of successes, beside the number that the odds predicted."""

    rolls: int = 0
    successes: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, chance: float, success: bool, times: int = 1) -> None:
        """Count a roll that had that chance of success, as many times as it happened."""
        self.rolls += times
        if success:
            self.successes += times
        self.expected += chance * times
        self.variance += chance * (1 - chance) * times

    @property
    def deviations(self) -> float | None:
        """How many standard deviations above the prediction, once there are enough rolls."""
        if self.variance < _LEAST_VARIANCE:
            return None
        return (self.successes - self.expected) / sqrt(self.variance)
