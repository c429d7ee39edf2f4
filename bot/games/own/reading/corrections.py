"""Read the scores and the difficulty that a correction gives a roll of a table's own game."""

from dataclasses import replace

from bot.games.own.reading.rolls import GRADE, HOLES, SCORE, scores_of
from bot.reading.corrections import CORRECTION, CorrectionDialect
from mechanics.own.planning import target_named

_GRAMMAR = replace(
    CORRECTION, name="propio.correction", holes={**CORRECTION.holes, **HOLES}
).with_slots(replace(SCORE, subject=False), replace(GRADE, subject=False))

CORRECTIONS = CorrectionDialect(_GRAMMAR, lambda reading, _: scores_of(reading), target_named)
