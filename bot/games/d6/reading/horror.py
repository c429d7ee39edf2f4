"""Read a horror, `considerable +1 a Bruno`, and the definition of one, `Profundo 5d`."""

from collections.abc import Collection
from dataclasses import replace

from bot.core.library import Library, Shelf, find, shelved
from bot.games.d6.horror.terror import MAX_HORROR_DICE, MAX_MODIFIER, Terror
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import HOLES, Known, Number, Words
from bot.grammar.reader import NO_NAMES, best_match, reading_of
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading.attacks import SixSided
from bot.reading.library import entry_reading
from bot.reading.near_entries import likely
from bot.reading.rolls import SECRET
from bot.reading.targets import TARGET_HOLES, TARGET_SLOTS
from bot.text.line import key
from bot.text.names import checked_name
from bot.text.words import codes
from mechanics.d6.horror import Horror
from mechanics.refusal import Fix, Refusal

_LEVELS = "horror.levels"


_HOLES = HOLES | {
    "level": Words((_LEVELS,)),
    "d": SixSided("horror-dice", MAX_HORROR_DICE),
    "signed": Number(must_be_signed=True, most=MAX_MODIFIER),
    "int": Number(may_be_signed=True, most=MAX_MODIFIER),
}
_MODIFIER = Slot("horror.modifier")
HORROR = Grammar(
    "d6.horror",
    [
        Slot("horror.strength", subject=True),
        Slot("horror.known", subject=True, rivals=("strength",)),
        _MODIFIER,
        *TARGET_SLOTS,
        SECRET,
    ],
    holes=_HOLES | TARGET_HOLES | {"horror": Known("horror")},
    joints=("common.pauses", "horror.joints"),
    is_action=True,
    missing="which-horror",
)
DEFINITION = Grammar(
    "d6.horror-definition",
    [
        Slot("horror.name", subject=True, opens=True, needs="strength"),
        Slot("horror.strength"),
        _MODIFIER,
    ],
    holes=_HOLES,
    missing="name-missing",
)


def defined_terror(reading: Reading) -> Terror:
    """Return the horror that a reading of `DEFINITION` describes."""
    name = checked_name(reading.value("name"))
    if key(name) in codes(_LEVELS):
        raise Refusal("horror-taken", text=name)
    return replace(_terror_of(reading), name=name, own=reading.value("modifier", 0))


def horror_names(library: Library) -> Names:
    """Return the vocabulary of a library's horrors."""
    return {"horror": Vocabulary.of(entry.name for entry in shelved(library, Shelf.HORROR))}


def read_horror(
    text: str, library: Library, names: Names = NO_NAMES, given: Collection[str] = ()
) -> tuple[Reading, Terror]:
    """Return a line's reading and its horror. `library` is empty for whoever may not know it."""
    line = Line.of(text)
    match = best_match(line, HORROR, names={**names, **horror_names(library)})
    if not match.whole:
        raise _ask_which_horror(
            line, library, match.terms[0].start if match.terms else len(line.tokens)
        )
    reading = reading_of(match, given)
    if entry := find(library, Shelf.HORROR, reading.value("known", "")):
        with entry_reading(entry, DEFINITION) as definition:
            terror = defined_terror(definition)
    else:
        terror = _terror_of(reading)
    return reading, replace(terror, added=reading.value("modifier", 0))


def _terror_of(reading: Reading) -> Terror:
    """Return the horror of a level or of some dice: `menor`, `3d`."""
    strength = reading.value("strength")
    if isinstance(strength, str):
        return Terror(Horror(strength).dice, 0, Horror(strength))
    return Terror(strength, 0)


def _ask_which_horror(line: Line, library: Library, end: int) -> Refusal:
    """Return the question about a line whose first tokens name no horror."""
    typed = line.text(0, end)
    near = [*likely(library, [Shelf.HORROR], typed), *near_spellings(key(typed), codes(_LEVELS))]
    return Refusal(
        "which-horror", fixes=[Fix(line.replacing(0, end, n), "spelling", n) for n in near]
    )
