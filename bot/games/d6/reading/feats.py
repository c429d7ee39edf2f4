"""Read and write dotes with their choices: `recio, salvacion voluntad, luchador pistola men`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.core.games import AnyGame
from bot.core.library import Shelf, find, shelved
from bot.games.d6.reading.rolls import ROLLED_SCORES, TECHNIQUES
from bot.grammar.grammar import Grammar, Hole, Slot, Source
from bot.grammar.holes import Found, Known, Nested, Words
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import WORD
from bot.grammar.vocabulary import Vocabulary
from bot.grammar.writing import spell
from bot.reading.library import entry_reading
from bot.reading.sheet_holes import SHEET_HOLES
from bot.reading.sheets import NAME, OWN_SCORES
from bot.reading.states import modifiers_of
from bot.text.line import key
from bot.text.names import checked_name
from bot.text.words import codes, word_set
from mechanics.d6.creation import techniques
from mechanics.d6.feats import (
    ANY_NAME,
    MAX_FEATS,
    AnyFeat,
    Dote,
    Feat,
    HouseFeat,
    choices_of,
    variants,
)
from mechanics.d6.scores import ATTRIBUTES
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Fix, Refusal

SCORES = (*ROLLED_SCORES, "d6-sheet.unrolled")
# The vocabulary of the dotes that are not the book's.
HOUSE_FEATS = "house feat"
_MOST_FEAT_WORDS = 5
_MOST_TECHNIQUE_WORDS = 3
_SHORTEST_WORD = 3
# The hole that each dote's choice is read in, if it is one of the book's.
_CHOICE_HOLES = {
    Dote.TECHNIQUE: "technique",
    Dote.HOLD: "hold",
    Dote.SAVE: "save",
    Dote.UNCONVENTIONAL: "weapon",
}


class OwnWay(Hole):
    """A hold or a style that the book does not list: one word that means nothing else."""

    is_free = True

    def read(self, source: Source, at: int) -> Found:
        token = source.line.tokens[at]
        is_known = token.text in codes("d6.attribute") or token.text in word_set("common.binding")
        if token.kind != WORD or is_known or source.forms_at(at):
            return ()
        return [(token.text, at + 1)]


_CHOICES = {
    "technique": Words(TECHNIQUES, also=OWN_SCORES),
    "save": Words(("d6.save",)),
    "hold": Words(("d6-sheet.hold",)),
    "weapon": Words(("d6-sheet.weapon", "d6-sheet.hold")),
}
FEAT_HOLES = SHEET_HOLES | {
    **_CHOICES,
    "score": Words(SCORES, also=OWN_SCORES),
    "attribute": Words(("d6.attribute",)),
    "way": OwnWay(),
    "house": Known(HOUSE_FEATS),
}

_DOTE = Slot("d6-sheet.dote", also=("d6-sheet.chosen-dote", "d6-sheet.house-dote"), subject=True)
# A dote with no `dote` before it, one with that word, and one in a list.
KNOWN_FEAT = Grammar("d6.known-feat", [_DOTE], holes=FEAT_HOLES, joints=())
FEAT = replace(KNOWN_FEAT, name="d6.feat").with_slots(
    replace(_DOTE, also=(*_DOTE.also, "d6-sheet.keyed-dote")),
    Slot("d6-sheet.unknown-dote", subject=True, rivals=("dote",), unlisted=True),
)
LISTED_FEAT = replace(
    FEAT,
    name="d6.listed-feat",
    slots=[Slot("d6-sheet.sign", opens=True), *FEAT.slots, Slot("d6-sheet.ranks", after="dote")],
)
# What the library defines: `Nervios de acero voluntad+1`.
HOUSE_FEAT = Grammar(
    "d6.house-feat",
    [NAME, Slot("state.modifier", many=True)],
    holes=FEAT_HOLES,
    missing="name-missing",
)
UPGRADE = Grammar(
    "d6.upgrade",
    [
        Slot("d6-sheet.raised", subject=True),
        Slot("d6-sheet.bought", subject=True, rivals=("raised",)),
    ],
    holes=FEAT_HOLES
    | {
        "score": Words(("d6.attribute", *TECHNIQUES), also=OWN_SCORES),
        "feat": Nested(FEAT),
        "known_feat": Nested(KNOWN_FEAT),
    },
    joints=("common.pauses", "d6-sheet.openings"),
    missing="improve-what",
)


def house_names(game: AnyGame, sheet: D6Sheet) -> list[str]:
    """Return the names of the dotes that a table's library and a sheet add to the book's."""
    names = [each.name for each in shelved(game.library, Shelf.FEAT)]
    names += [each.name for each in sheet.house_feats]
    return list({key(name): name for name in names}.values())


def with_feats(sheet: D6Sheet, listed: Iterable[Reading], game: AnyGame, is_lost: bool) -> D6Sheet:
    """Return the sheet with each dote of a list added or, after a minus, taken away."""
    for reading in listed:
        is_removed = is_lost or reading.value("sign") == "less"
        feat = feat_of(reading, game, sheet, needs_choice=not is_removed)
        for _ in range(min(reading.value("ranks") or 1, MAX_FEATS + 1)):
            if is_removed:
                sheet = sheet.without_feat(feat)
            else:
                sheet = sheet.with_feats([*sheet.held_feats, feat])
    return sheet


def feat_of(reading: Reading, game: AnyGame, sheet: D6Sheet, needs_choice: bool = True) -> AnyFeat:
    """Return the dote that a reading names. One that lacks its choice is asked about."""
    term = reading.all("dote", "unknown-dote")[0]
    if term.code in ("house", "named"):
        return _find_house_feat(reading, term, game, sheet)
    dote = Dote(term.code)
    if dote not in _CHOICE_HOLES:
        return Feat(dote)

    offered = techniques(sheet, game.rules)
    feat = Feat(dote, _choice_of(term, dote, offered), term.values.get("attribute"))
    if needs_choice and feat.choice is None:
        fixes = [reading.replacing(term, feat_line(each)) for each in variants(dote, offered)]
        raise _ask_for_choice(dote, offered, fixes)
    if needs_choice and dote is Dote.UNCONVENTIONAL and feat.attribute is None:
        raise Refusal("feat-choice", dote=dote, all=ATTRIBUTES)
    return feat


def _choice_of(term: Term, dote: Dote, offered: Sequence[str]) -> str | None:
    """Return what a dote applies to, or None if the line does not say."""
    typed = key(term.values.get("way") or term.values.get("label", ""))
    if not typed:
        return term.values.get(_CHOICE_HOLES[dote])

    # The same line may have only just named the personal technique.
    known = choice_spellings(dote, offered)
    if typed not in known and (dote not in ANY_NAME or near_spellings(typed, known)):
        raise _ask_for_choice(dote, offered)
    return known.get(typed, typed)


def _choices(dote: Dote, offered: Sequence[str]) -> Vocabulary:
    return _CHOICES[_CHOICE_HOLES[dote]].choices({OWN_SCORES: Vocabulary.of(offered)})


def choice_spellings(dote: Dote, offered: Sequence[str]) -> dict[str, str]:
    """Return the code of what a dote may apply to, by each spelling."""
    return {key(text): str(code) for text, code in _choices(dote, offered).entries}


def _ask_for_choice(dote: Dote, offered: Sequence[str], fixes: Sequence[str] = ()) -> Refusal:
    shown = _choices(dote, offered).shown.values()
    return Refusal("feat-choice", dote=dote, all=[*shown], fixes=fixes)


def _find_house_feat(reading: Reading, term: Term, game: AnyGame, sheet: D6Sheet) -> HouseFeat:
    """Return a house dote as the sheet has it or, failing that, as the library defines it."""
    name = term.value
    for held in reversed(sheet.house_feats):
        if key(held.name) == key(name):
            return replace(held, bought=False)
    if entry := find(game.library, Shelf.FEAT, name):
        with entry_reading(entry, HOUSE_FEAT) as defined:
            return house_feat_of(defined)

    own = house_names(game, sheet)
    near = near_spellings(key(name), [*codes("d6-sheet.dote"), *map(key, own)])
    fixes = [Fix(reading.replacing(term, each), "spelling", each) for each in near]
    raise Refusal("unknown-feat", text=name, all=[*Dote, *own], fixes=fixes)


def house_feat_of(reading: Reading) -> HouseFeat:
    """Return the dote that a reading of `HOUSE_FEAT` defines."""
    name = checked_feat_name(checked_name(reading.value("name")))
    return HouseFeat(name, modifiers_of(reading, reading.all("modifier")))


def checked_feat_name(name: str) -> str:
    """Return the name of a house dote, or refuse one that a list could not tell apart."""
    words = name.split()
    if len(words) > _MOST_FEAT_WORDS or not all(map(str.isalpha, words)):
        raise Refusal("feat-name", text=name)
    if key(name) in codes("d6-sheet.dote"):
        raise Refusal("feat-taken", text=name)
    return name


def technique_code(name: str) -> str:
    """Return the book's code for a technique or, with a capital so that it is no code, its name."""
    folded = key(checked_name(name))
    if folded in codes("d6.optional-technique"):
        return codes("d6.optional-technique")[folded]
    if folded in word_set("d6-sheet.taken") or any(folded in codes(each) for each in SCORES):
        raise Refusal("technique-taken", text=name)
    words = folded.split()
    is_plain = folded.isascii() and all(map(str.isalpha, words))
    if not is_plain or len(words) > _MOST_TECHNIQUE_WORDS or len(words[0]) < _SHORTEST_WORD:
        raise Refusal("technique-name", text=name)
    return name[0].upper() + name[1:]


def feat_reading(feat: AnyFeat, new_name: str | None = None) -> Reading:
    """Return the reading of a dote. `new_name` is a technique that its own line introduces."""
    if isinstance(feat, HouseFeat):
        return Reading([Term("dote", "house", {"house": feat.name})])
    values = {}
    if feat.dote is Dote.TECHNIQUE and feat.choice:
        values["label" if feat.choice == new_name else "technique"] = feat.choice
    elif feat.choice:
        is_listed = feat.choice in choices_of(feat.dote, ())
        values[_CHOICE_HOLES[feat.dote] if is_listed else "way"] = feat.choice
    if feat.attribute:
        values["attribute"] = feat.attribute
    return Reading([Term("dote", feat.dote.value, values)])


def feat_line(feat: AnyFeat) -> str:
    """Return what to type for a dote."""
    return spell(FEAT, feat_reading(feat).terms, {})
