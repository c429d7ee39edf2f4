"""Read the attribute and the grade that a correction gives a Fantasía check: `agi`, `difícil`."""

from dataclasses import replace

from bot.games.fantasia.reading.rolls import CHECK
from bot.grammar.terms import Reading
from bot.reading.corrections import CORRECTION, DIFFICULTY, CorrectionDialect

_GRAMMAR = replace(
    CORRECTION,
    name="fantasia.correction",
    holes={**CORRECTION.holes, **CHECK.holes},
    joints=(*CORRECTION.joints, "fantasia.joints"),
).with_slots(
    replace(CHECK.by_name["attribute"], subject=False),
    replace(DIFFICULTY, section="fantasia.difficulty", also=(DIFFICULTY.section, *DIFFICULTY.also)),
)


def _read_scores(reading: Reading, old: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(term.code for term in reading.all("attribute"))


CORRECTIONS = CorrectionDialect(_GRAMMAR, _read_scores)
