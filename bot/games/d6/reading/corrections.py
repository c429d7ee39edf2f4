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


class D6Corrections(CorrectionDialect):
    grammar = replace(
        CORRECTION,
        name="d6.correction",
        slots=[*_SCORES, *CORRECTION.slots],
        holes={**CORRECTION.holes, **TEST.holes},
        joints=(*CORRECTION.joints, "correction.was"),
    )

    def scores(self, reading: Reading, had: tuple[str, ...]) -> tuple[str, ...] | None:
        """Naming an attribute keeps the technique, and naming a technique keeps the attribute."""
        if "save" in reading:
            return (reading.value("save"),)
        if not reading.all("attribute", "technique"):
            return None
        attribute = reading.value("attribute", had[0] if had else None)
        technique = reading.value("technique", had[1] if had[1:] else None)
        if attribute not in ATTRIBUTES:
            raise Refusal("which-attribute", score=Score(technique))
        return (attribute, technique) if technique else (attribute,)


CORRECTIONS = D6Corrections()
