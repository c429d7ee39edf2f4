"""Read a sheet's line in any game: `Bruno fis2 men1 dotes: recio`, or `fis=3 ausente`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from bot.core.descriptions import Description, Improvement
from bot.core.equipping import equip
from bot.core.games import AnyGame
from bot.core.library import Shelf, shelved
from bot.core.registry import part_of
from bot.core.stored import Sheet
from bot.core.table import Character
from bot.grammar.grammar import Grammar, Hole, Slot
from bot.grammar.holes import ListOf
from bot.grammar.reader import best_match, reading_of
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names, Vocabulary, secrecy_cues
from bot.reading.near_entries import resembling
from bot.reading.sheet_holes import Label
from bot.reading.sheet_numbers import check_maxima
from bot.reading.thing_names import quoted
from bot.reading.things import names_for, thing_orders
from bot.text.line import key
from bot.text.names import checked_name
from bot.text.portraits import checked_portrait
from mechanics.refusal import Fix, Refusal
from mechanics.sheet import ALLY
from mechanics.states import Affinity, Scale

NAME = Slot("sheet.name", subject=True, opens=True)
SCORE = Slot("sheet.score", many=True)
AFFINITIES = {"weak": Scale.DOUBLE, "resists": Scale.HALF, "immune": Scale.NONE}
_SHARED_SLOTS = (
    Slot("sheet.gear", many=True),
    *(Slot(f"sheet.{slot}", many=True) for slot in AFFINITIES),
    Slot("sheet.ally"),
    Slot("sheet.presence"),
    Slot("sheet.portrait"),
    Slot("sheet.notes"),
    Slot("sheet.unread", refused=True),
)
# The table sees these lines. No line can fill this slot, so its words end a name and stay unread.
_NOT_SECRET = Slot("common.secret", name="not-secret", after="not-secret", asks=True)


@dataclass(frozen=True)
class SheetGrammars:
    """The lines of `/ficha crear`, `/ficha editar`, `/pnj crear` and a library's NPC."""

    new: Grammar
    edit: Grammar
    npc: Grammar
    entry: Grammar

    @classmethod
    def of(cls, game: str, own: Sequence[Slot], holes: Mapping[str, Hole]) -> "SheetGrammars":
        """Return the grammars of a game that adds its `own` slots to those of any sheet."""

        def grammar(name: str, *first: Slot) -> Grammar:
            return Grammar(
                f"{game}.{name}",
                [*first, SCORE, *own, *_SHARED_SLOTS],
                holes={**holes, "types": ListOf(Label(), "sheet.between-types")},
                joints=("common.pauses", "sheet.joints"),
                missing="name-missing",
            )

        # With its key, a name may stand anywhere.
        keyed = Slot("sheet.new-name", subject=True, rivals=("name",), unlisted=True)
        forced = Slot("sheet.forced", unlisted=True)
        counted = replace(NAME, also=("sheet.counted-name",))
        return cls(
            new=grammar(
                "sheet", replace(NAME, also=("sheet.forced-name",)), keyed, forced, _NOT_SECRET
            ),
            edit=grammar("sheet-edit", Slot("sheet.new-name"), _NOT_SECRET),
            npc=grammar("npc", counted, keyed, Slot("sheet.copies")),
            entry=grammar("npc-entry", NAME, keyed, Slot("sheet.uncopied", refused=True)),
        )


class SheetDialect(ABC):
    """How one game's sheets are typed."""

    grammars: ClassVar[SheetGrammars]
    # The grammar of an entry, for each shelf of the library that holds part of a sheet.
    shelves: ClassVar[Mapping[Shelf, Grammar]]
    # The grammar of `/mejorar`.
    upgrade: ClassVar[Grammar]

    def names(self, game: AnyGame, sheet: Any) -> Names:
        """Return the vocabularies that the game's own slots need."""
        return {}

    @abstractmethod
    def written(self, reading: Reading, game: AnyGame, sheet: Any, is_new: bool) -> Sheet:
        """Return a sheet with its scores, and with what the game's own slots say."""

    @abstractmethod
    def terms(self, sheet: Any, game: AnyGame) -> list[Term]:
        """Return the terms that `written` makes a new sheet from."""

    @abstractmethod
    def defined(self, shelf: Shelf, reading: Reading, game: AnyGame) -> tuple[str, Sheet]:
        """Return the name of an entry of one of its `shelves`, and a blank sheet with it."""

    @abstractmethod
    def upgrade_of(self, reading: Reading, game: AnyGame, sheets: Sequence[Any]) -> object:
        """Return what a reading of `upgrade` asks for these sheets."""


def dialect(game: str) -> SheetDialect:
    found: SheetDialect = part_of(game, "reading.sheets")
    return found


def sheet_names(game: AnyGame, sheet: Sheet | None = None) -> Names:
    """Return the vocabularies that the line of a sheet, or of a part of one, is read with."""
    own = dialect(game.rules.kind).names(game, sheet or game.blank)
    # Only the GM's grammar of `/pnj crear` has a hole for these.
    npcs = Vocabulary(lambda: [(e.name, e.name) for e in shelved(game.library, Shelf.NPC)])
    return {**names_for(game, sheet), **own, "library npc": npcs}


def read_sheet(
    text: str | Line, grammar: Grammar, game: AnyGame, sheet: Sheet | None = None
) -> Reading:
    """Return the reading of a sheet's line. A question about unread words names a sheet's keys."""
    match = best_match(text, grammar, names=sheet_names(game, sheet))
    try:
        return reading_of(match)
    except Refusal as refusal:
        if refusal.reason != "unread-definition" or SCORE not in grammar.slots:
            raise
        unread = match.scan.line.tokens[match.stretch.end :]
        asks_secrecy = _NOT_SECRET in grammar.slots and secrecy_cues().search(unread)
        reason = "sheet-not-secret" if asks_secrecy else "unread-sheet"
        raise Refusal(reason, fixes=refusal.fixes, **refusal.facts) from None


def name_term(reading: Reading) -> Term:
    return reading.all("name", "new-name")[0]


def name_of(reading: Reading) -> str:
    """Return the name that a reading gives its character, tribe or profession."""
    values = name_term(reading).values
    return checked_name(values.get("name") or values["npc"])


def check_slip(reading: Reading, shelf: Shelf, game: AnyGame) -> None:
    """Ask about a name that is nearly the library's, and would go without its terms."""
    term, name = name_term(reading), name_of(reading)
    # A stored name, or one in quotes, is only a name.
    is_unquoted = term.end > 0 and reading.text(term).endswith(name)
    if is_unquoted and (near := resembling(game.library, [shelf], name)):
        before = reading.text(term).removesuffix(name)
        fixes = [Fix(reading.replacing(term, before + each), "spelling", each) for each in near[:2]]
        fixes.append(Fix(reading.replacing(term, before + quoted(name)), "name", name))
        raise Refusal(f"library-slip-{shelf.name.lower()}", text=name, likely=near[0], fixes=fixes)


def described(reading: Reading, game: AnyGame, model: Character | None = None) -> Description:
    """Return the new character that a reading describes. In all else it is `model`, or blank."""
    name = name_of(reading)
    character = replace(model, name=name) if model else Character(id=0, name=name, sheet=game.blank)
    character = replace(character, notes=comment_of(reading) or character.notes)
    return Description(
        _changed(reading, game, character, is_new=True),
        mode=reading.value("health-die", ""),
        is_forced="forced" in reading or name_term(reading).code == "forced",
    )


def edited(reading: Reading, game: AnyGame, before: Character) -> Character:
    """Return a character once a reading of the `edit` grammar has changed it."""
    # A number that is typed is the sheet's own, whatever state is moving it just now.
    bare = replace(before, sheet=replace(before.sheet, conditions={}))
    after = _changed(reading, game, bare, is_new=False)
    if before.owner:
        check_maxima(reading, before.sheet)
    sheet = replace(after.sheet, conditions=before.sheet.conditions)
    if "ally" in reading:
        sheet = sheet.with_condition(ALLY)
    name = name_of(reading) if "new-name" in reading else before.name
    return replace(after, name=name, sheet=sheet)


def comment_of(reading: Reading) -> str:
    """Return a line's comment. Notes run to the end of the line, so one with notes has none."""
    return "" if "notes" in reading else reading.comment


def _changed(reading: Reading, game: AnyGame, character: Character, is_new: bool) -> Character:
    things = [part for term in reading.all("gear") for part in term.parts()]
    sheet = equip(game, character.sheet, thing_orders(things, game, character.sheet))
    sheet = dialect(game.rules.kind).written(reading, game, sheet, is_new)
    sheet = _with_affinities(reading, sheet.after_edit_of(character.sheet))
    if "ally" in reading:
        sheet = sheet.with_condition(ALLY)
    character = replace(character, sheet=sheet)
    if "presence" in reading:
        character = replace(character, is_absent=reading.value("presence") == "absent")
    if notes := reading.one("notes"):
        _, mark, rest = reading.line.typed.partition("#")
        character = replace(character, notes=notes.value or mark + rest)
    if portrait := reading.one("portrait"):
        character = replace(character, portrait=checked_portrait(portrait.value.rstrip(">")))
    return character


def _with_affinities(reading: Reading, sheet: Sheet) -> Sheet:
    """Return the sheet with the whole lists that `débil:`, `resiste:` and `inmune:` give."""
    given: dict[str, tuple[Affinity, Term]] = {}
    for term in reading.all(*AFFINITIES):
        for name in term.values.get("types", ()):
            affinity = Affinity(checked_name(name), AFFINITIES[term.slot])
            _, first = given.setdefault(key(name), (affinity, term))
            if first.slot != term.slot:
                fixes = [
                    Fix(reading.line.commenting(*dropped.span), "with", reading.text(kept))
                    for kept, dropped in ((first, term), (term, first))
                ]
                raise Refusal("affinity-twice", type=name, fixes=fixes)
    listed = [scale for slot, scale in AFFINITIES.items() if slot in reading]
    kept = {slot: each for slot, each in sheet.affinities.items() if each.scale not in listed}
    return replace(sheet, affinities=kept | {slot: each[0] for slot, each in given.items()})


def improvement_of(text: str, game: AnyGame, sheets: Sequence[Sheet]) -> Improvement:
    """Return what a line of `/mejorar` asks for these sheets."""
    own = dialect(game.rules.kind)
    match = best_match(text, own.upgrade, names=own.names(game, sheets[0]))
    try:
        reading = reading_of(match)
    except Refusal as refusal:
        if match.terms:
            raise
        raise Refusal(own.upgrade.missing, fixes=refusal.fixes) from None
    return Improvement(own.upgrade_of(reading, game, sheets), reading.comment)
