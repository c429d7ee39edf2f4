"""Read the attribute and the grade that a correction gives a Fantasía check: `agi`, `difícil`."""

from dataclasses import replace

from bot.games.fantasia.reading.rolls import CHECK
from bot.grammar.terms import Reading
from bot.reading.asking import (
    term_or_comment,
)
from bot.reading.corrections import CORRECTION, DIFFICULTY, CorrectionDialect
from bot.text.line import key
from bot.text.words import spellings, word_set


class FantasiaCorrections(CorrectionDialect):
    grammar = replace(
        CORRECTION,
        name="fantasia.correction",
        holes={**CORRECTION.holes, **CHECK.holes},
        joints=(*CORRECTION.joints, "fantasia.joints"),
    ).with_slots(
        replace(CHECK.by_name["attribute"], subject=False),
        replace(
            DIFFICULTY, section="fantasia.difficulty", also=(DIFFICULTY.section, *DIFFICULTY.also)
        ),
    )

    def scores(self, reading: Reading, had: tuple[str, ...]) -> tuple[str, ...] | None:
        term = reading.one("attribute")
        if term is None:
            return None
        may_be_verb = term.start == 0 and key(reading.text(term)) in word_set("correction.was")
        if may_be_verb and reading.terms[1:]:
            strength = spellings("fantasia.attribute")[term.code][-1]
            raise term_or_comment(reading, term, "was-or-score", [strength])
        return (term.code,)


CORRECTIONS = FantasiaCorrections()
