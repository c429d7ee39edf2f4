"""Read the scores that a correction gives a D6 roll: `men`, `atl`, `reflejos`."""

from dataclasses import replace

from bot.games.d6.reading.rolls import TEST
from bot.grammar.terms import Reading
from bot.reading.corrections import CORRECTION, CorrectionDialect
from mechanics.d6.scores import ATTRIBUTES
from mechanics.refusal import Refusal
from mechanics.sheet import Score

_SCORES = [
    replace(TEST.by_name[name], subject=False, needs="")
    for name in ("attribute", "technique", "save")
]


_GRAMMAR = replace(
    CORRECTION,
    name="d6.correction",
    slots=[*_SCORES, *CORRECTION.slots],
    holes={**CORRECTION.holes, **TEST.holes},
)


def _read_scores(reading: Reading, old: tuple[str, ...]) -> tuple[str, ...]:
    """Return a roll's new scores. A new attribute keeps the technique, and the other way round."""
    if "save" in reading:
        return (reading.value("save"),)
    if not reading.all("attribute", "technique"):
        return ()
    attribute = reading.value("attribute", old[0] if old else None)
    technique = reading.value("technique", old[1] if len(old) > 1 else None)
    if attribute not in ATTRIBUTES:
        raise Refusal("which-attribute", score=Score(technique))
    return (attribute, technique) if technique else (attribute,)


CORRECTIONS = CorrectionDialect(_GRAMMAR, _read_scores)
