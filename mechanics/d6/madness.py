"""The three Locura tables, and rolling down their chain."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum

from mechanics.dice.source import Dice
from mechanics.refusal import Refusal


class Tier(StrEnum):
    """The tables, from the mildest. A 6 on one leads to the next."""

    LIGHT = "ligera"
    ACUTE = "aguda"
    LASTING = "persistente"


class Affliction(StrEnum):
    PARALYSIS = "paralisis"
    SCREAMING = "gritos"
    FLIGHT = "huida"
    HYSTERIA = "histeria"
    FAINTING = "desmayo"
    SELF_HARM = "autoflagelacion"
    AGGRESSION = "impulsos"
    HALLUCINATIONS = "alucinaciones"
    ECHOLALIA = "ecolalia"
    EATING_DISORDER = "alimentacion"
    RITUALS = "rituales"
    PARANOIA = "paranoia"
    PHOBIA = "fobia"
    SEXUAL_DISORDER = "sexual"
    DEPENDENCE = "dependencia"
    DISABILITY = "minusvalidez"
    TICS = "tics"
    AMNESIA = "amnesia"
    PSYCHOSIS = "psicosis"
    APHASIA = "afasia"
    CATATONIA = "catatonia"


# An affliction is one of the book's, or whatever a table's own list says.
Row = tuple[str, ...] | Tier
# So that vetoes which leave a table's own list nothing cannot roll for ever.
_MAX_STEPS = 100

# A row for each face: one affliction, two to choose from, or the table to go on to.
TABLES: dict[Tier, tuple[tuple[Affliction, ...] | Tier, ...]] = {
    Tier.LIGHT: (
        (Affliction.PARALYSIS,),
        (Affliction.SCREAMING,),
        (Affliction.FLIGHT,),
        (Affliction.HYSTERIA,),
        (Affliction.FAINTING,),
        Tier.ACUTE,
    ),
    Tier.ACUTE: (
        (Affliction.SELF_HARM,),
        (Affliction.AGGRESSION,),
        (Affliction.HALLUCINATIONS,),
        (Affliction.ECHOLALIA,),
        (Affliction.EATING_DISORDER,),
        Tier.LASTING,
    ),
    Tier.LASTING: (
        (Affliction.RITUALS, Affliction.HALLUCINATIONS),
        (Affliction.PARANOIA, Affliction.PHOBIA),
        (Affliction.SEXUAL_DISORDER, Affliction.DEPENDENCE),
        (Affliction.DISABILITY, Affliction.TICS),
        (Affliction.AMNESIA, Affliction.PSYCHOSIS),
        (Affliction.APHASIA, Affliction.CATATONIA),
    ),
}


@dataclass(frozen=True, slots=True)
class Madness:
    """An affliction, or two until somebody picks one."""

    tier: Tier
    options: tuple[str, ...]
    # What it is about, as with a phobia.
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Step:
    """One die of a Locura roll."""

    tier: Tier
    face: int
    vetoed: bool = False


def draw_from_the_book(tier: Tier, dice: Dice) -> tuple[int, Row]:
    """Roll a plain 1d6, in no other mode, and return it with its row."""
    (face,) = dice.roll(1)
    return face, TABLES[tier][face - 1]


def roll_madness(
    tier: Tier,
    vetoes: Collection[Affliction],
    dice: Dice,
    draw: Callable[[Tier, Dice], tuple[int, Row]] = draw_from_the_book,
) -> tuple[tuple[Step, ...], Madness]:
    """Return every die of the chain, and its last result, which alone applies.

    A vetoed result is rolled again, and a vetoed half of a pair leaves the other.
    """
    steps: list[Step] = []
    while len(steps) < _MAX_STEPS:
        face, row = draw(tier, dice)
        if isinstance(row, Tier):
            steps.append(Step(tier, face))
            tier = row
            continue
        options = tuple(option for option in row if option not in vetoes)
        steps.append(Step(tier, face, vetoed=not options))
        if options:
            return tuple(steps), Madness(tier, options)
    raise Refusal("vetoes-empty-a-table", tier=tier)


def is_in_the_book(madness: Madness) -> bool:
    """Return whether it is a row of its table, or one half of a row."""
    return any(
        madness.options in (row, row[:1], row[1:])
        for row in TABLES[madness.tier]
        if not isinstance(row, Tier)
    )


def afflictions(tier: Tier) -> tuple[Affliction, ...]:
    """Return all that can come of one table, without going on to the next."""
    return tuple(option for row in TABLES[tier] if not isinstance(row, Tier) for option in row)


def check_vetoes(vetoes: Collection[Affliction]) -> None:
    """Refuse vetoes that leave a table no result, since a roll could never end there."""
    for tier in Tier:
        if all(option in vetoes for option in afflictions(tier)):
            raise Refusal("vetoes-empty-a-table", tier=tier)
