"""Read the scores that a correction gives a roll of a table's own game: `era des sigilo`."""

from dataclasses import replace

from bot.games.own.reading.rolls import HOLES, SCORE, scores_of
from bot.reading.corrections import CORRECTION, CorrectionDialect

_GRAMMAR = replace(
    CORRECTION, name="propio.correction", holes={**CORRECTION.holes, **HOLES}
).with_slots(replace(SCORE, subject=False))

CORRECTIONS = CorrectionDialect(_GRAMMAR, lambda reading, _: scores_of(reading))
