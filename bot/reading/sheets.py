"""Read a sheet's line in any game: `Bruno fis2 men1 dotes: recio`, or `fis=3 ausente`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from bot.core.descriptions import Description, Improvement
from bot.core.equipping import equip
from bot.core.games import AnyGame
from bot.core.library import Shelf
from bot.core.profiles import PROFILE_LIMITS, with_profile
from bot.core.registry import part_of
from bot.core.stored import Sheet
from bot.core.table import Character
from bot.grammar.grammar import Grammar, Hole, Slot
from bot.grammar.holes import ListOf, Nested, Words
from bot.grammar.reader import Match, best_match, reading_of
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import Line
from bot.grammar.vocabulary import Names, Vocabulary, secrecy_cues
from bot.reading.asking import ask_about
from bot.reading.sheet_holes import SHEET_HOLES, Label, PoolAfterNumber, WholeList, codes_of
from bot.reading.sheet_numbers import check_base_or_total, check_maxima, number_term, typed_numbers
from bot.reading.thing_details import check_affinities, without_affinities
from bot.reading.things import names_for, thing_orders
from bot.reading.times import TIME_HOLES, end_of
from bot.text.line import fold, key
from bot.text.names import checked_name
from bot.text.portraits import checked_portrait
from bot.text.prose import LINE_BREAK, MAX_PROSE
from bot.text.words import spellings, word_set
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Fix, Refusal
from mechanics.sheet import ALLY
from mechanics.states import Affinity
from mechanics.things import AFFINITIES

# The vocabulary of the schema's scores that the locale does not spell, such as a table's own.
OWN_SCORES = "own score"

NAME = Slot("sheet.name", subject=True, opens=True)
_SCORE = Slot("sheet.score", many=True)
_SHARED_SLOTS = (
    *(Slot(f"sheet.{slot}", many=True) for slot in AFFINITIES),
    Slot("sheet.ally"),
    Slot("sheet.presence"),
    Slot("sheet.portrait"),
    Slot("sheet.notes"),
    Slot("sheet.unread", refused=True),
)
# A table's own score may be called «Historia» or «Edad».
_PROFILE_SLOTS = tuple(Slot(f"sheet.{field}", yields=1) for field in PROFILE_LIMITS)
# Only an edit has it, since only an edit happens at a known time.
_ABSENCE = Slot("times.absence", rivals=("presence",))
# The table sees these lines. No line can fill this slot, so its words end a name and stay unread.
_NOT_SECRET = Slot("common.secret", name="not-secret", after="not-secret", unlisted=True)


@dataclass(frozen=True)
class SheetGrammars:
    """The lines of `/ficha crear`, `/ficha editar`, `/pnj crear` and a library's NPC."""

    new: Grammar
    edit: Grammar
    npc: Grammar
    entry: Grammar


class SheetDialect:
    """How one game's sheets are typed.

    As it is, it reads the numbers of any schema. A game adds slots for its traits, and overrides
    `apply` and `terms` to read and write them.
    """

    # The locale's sections that spell the game's scores, and the pools of `30 pv`.
    score_sections: ClassVar[tuple[str, ...]] = ()
    pool_sections: ClassVar[tuple[str, ...]] = ()
    slots: ClassVar[Sequence[Slot]] = ()
    holes: ClassVar[Mapping[str, Hole]] = {}
    # The hole of one thing, in a game with gear.
    thing: ClassVar[Nested | None] = None
    # The grammar of `/mejorar`, in a game with advancement.
    upgrade: ClassVar[Grammar | None] = None
    # The grammar of an entry, for each shelf of the library that holds part of a sheet.
    shelves: ClassVar[Mapping[Shelf, Grammar]] = {}

    def __init__(self, game: str) -> None:
        slots = [_SCORE, *self.slots]
        holes = SHEET_HOLES | {
            **TIME_HOLES,
            **self.holes,
            "score": Words(self.score_sections, also=OWN_SCORES),
            "pool": PoolAfterNumber(self.pool_sections),
            "types": ListOf(Label(), "sheet.between-types"),
        }
        if self.thing:
            slots.append(Slot("sheet.gear", many=True))
            holes["things"] = WholeList(
                replace(self.thing, grammar=without_affinities(self.thing.grammar))
            )

        def grammar(name: str, *first: Slot, profile: Sequence[Slot] = _PROFILE_SLOTS) -> Grammar:
            return Grammar(
                f"{game}.{name}",
                [*first, *slots, *_SHARED_SLOTS, *profile],
                holes=holes,
                joints=("common.pauses", "sheet.joints"),
                missing="name-missing",
            )

        # After `nombre:`, a name may stand anywhere.
        keyed_name = Slot("sheet.new-name", subject=True, rivals=("name",), unlisted=True)
        forced_name = replace(NAME, also=("sheet.forced-name",))
        counted_name = replace(NAME, also=("sheet.counted-name",))
        forced = Slot("sheet.forced", unlisted=True)
        self.grammars = SheetGrammars(
            new=grammar("sheet", forced_name, keyed_name, forced, _NOT_SECRET),
            edit=grammar("sheet-edit", Slot("sheet.new-name"), _ABSENCE, _NOT_SECRET),
            npc=grammar("npc", counted_name, keyed_name, Slot("sheet.copies")),
            # An entry's description is for the GM alone, and must not pass for a public one.
            entry=grammar(
                "npc-entry", NAME, keyed_name, Slot("sheet.uncopied", refused=True), profile=()
            ),
        )

    def names(self, game: AnyGame, sheet: Any) -> Names:
        """Return the vocabularies that the game's scores and its own slots need."""
        spelt = codes_of(self.score_sections).values()
        codes = game.schema.score_codes(sheet) + game.schema.fixable_codes
        return {OWN_SCORES: Vocabulary.of([code for code in codes if code not in spelt])}

    def spellings_of(self, codes: Iterable[str]) -> dict[str, str]:
        """Return each of these codes by every way to type it, in lower case and with no accents."""
        own = {key(code): code for code in codes}
        spelt = codes_of(self.score_sections).items()
        return own | {text: code for text, code in spelt if code in own.values()}

    def apply(self, reading: Reading, game: AnyGame, sheet: Any, is_new: bool) -> Sheet:
        """Return the sheet with what the game's own slots say, and then with its typed numbers."""
        current = {} if is_new else game.schema.numbers(sheet)
        numbers = typed_numbers(reading, reading.all("score"), current)
        after: Sheet = game.schema.with_numbers(sheet, numbers, is_new)
        return after

    def terms(self, sheet: Any, game: AnyGame) -> list[Term]:
        """Return the terms that `apply` would make a new sheet from."""
        codes = game.schema.score_codes(sheet)
        typed = [code for code in codes if sheet.scores.get(code) != game.blank.scores.get(code)]
        return [number_term(code, sheet.scores.get(code, 0)) for code in typed]

    def defined(self, shelf: Shelf, reading: Reading, game: AnyGame) -> tuple[str, Sheet]:
        """Return the name of an entry of one of its `shelves`, and a blank sheet with it."""
        raise NotImplementedError

    def upgrade_of(self, reading: Reading, game: AnyGame, sheets: Sequence[Any]) -> object:
        """Return what a reading of `upgrade` asks for these sheets."""
        raise NotImplementedError


def dialect(game: str) -> SheetDialect:
    """Return how a game reads the lines of its sheets."""
    found: SheetDialect = part_of(game, "reading.sheets")
    return found


def sheet_names(game: AnyGame, sheet: Sheet | None = None) -> Names:
    """Return the vocabularies that the line of a sheet, or of a part of one, is read with."""
    own = dialect(game.rules.kind).names(game, sheet or game.blank)
    # Only the GM's grammar of `/pnj crear` has a hole for these.
    npcs = Vocabulary(lambda: [(name, name) for name in game.entry_names[Shelf.NPC]])
    return {**names_for(game, sheet), **own, "library npc": npcs}


def read_sheet(
    text: str | Line, grammar: Grammar, game: AnyGame, sheet: Sheet | None = None
) -> Reading:
    """Return the reading of a sheet's line. A question about unread words names a sheet's keys."""
    names = sheet_names(game, sheet)
    # A profile that begins any later follows too much, and the line need not be read to tell.
    opening = fold(text[: 2 * MAX_LENGTH]) if isinstance(text, str) else ""
    if isinstance(text, str) and any(word in opening for word in word_set("sheet.long-keys")):
        match = best_match(Line.of(text, MAX_PROSE), grammar, names=names)
        _check_length_besides_profile(match)
    else:
        match = best_match(text, grammar, names=names)
    try:
        return reading_of(match)
    except Refusal as refusal:
        if refusal.reason != "unread-definition" or _SCORE not in grammar.slots:
            raise
        unread = match.line.tokens[match.end :]
        asks_secrecy = _NOT_SECRET in grammar.slots and secrecy_cues().search(unread)
        reason = "sheet-not-secret" if asks_secrecy else "unread-sheet"
        follows_absence = any(term.code in ("absent", "date") for term in match.terms[-1:])
        if follows_absence and not asks_secrecy:
            reason = "absent-how-long"
        raise Refusal(reason, fixes=refusal.fixes, **refusal.facts) from None


def _check_length_besides_profile(match: Match) -> None:
    """Refuse a line that is too long even without its profile, which has limits of its own."""
    profile = [(term.span, "") for term in match.terms if term.slot in PROFILE_LIMITS]
    line = match.line
    if len(line.typed) > MAX_LENGTH:
        Line.of(line.edited(profile))


def name_term(reading: Reading) -> Term:
    return reading.all("name", "new-name")[0]


def name_of(reading: Reading) -> str:
    """Return the name that a reading gives its character, tribe or profession."""
    values = name_term(reading).values
    return checked_name(values.get("name") or values["npc"])


def comment_of(reading: Reading) -> str:
    """Return a line's comment. Notes run to the end of the line, so one with notes has none."""
    return "" if "notes" in reading else reading.comment


def things_in(reading: Reading) -> list[Reading]:
    """Return the reading of each thing that a sheet's line lists."""
    return [thing for term in reading.all("gear") for thing in term.parts()]


def described(reading: Reading, game: AnyGame, model: Character | None = None) -> Description:
    """Return the new character that a reading describes. In all else it is `model`, or blank."""
    model = model or Character(id=0, name="", sheet=game.blank)
    character = replace(model, name=name_of(reading), notes=comment_of(reading) or model.notes)
    return Description(
        _apply(reading, game, character, is_new=True),
        mode=reading.value("health-die", ""),
        is_forced="forced" in reading or name_term(reading).code == "forced",
    )


def edited(reading: Reading, game: AnyGame, before: Character, now: int = 0) -> Character:
    """Return a character once a reading of the `edit` grammar has changed it, at a Unix time."""
    after = _apply(reading, game, before, is_new=False)
    if absence := reading.one("absence"):
        after = replace(after, is_absent=True, absent_until=end_of(absence, now))
    if before.owner:
        check_maxima(reading, before.sheet)
    return replace(after, name=name_of(reading)) if "new-name" in reading else after


def _apply(reading: Reading, game: AnyGame, character: Character, is_new: bool) -> Character:
    character = replace(character, sheet=_apply_to_sheet(reading, game, character.sheet, is_new))
    if presence := reading.value("presence"):
        character = replace(character, is_absent=presence == "absent", absent_until=None)
    if notes := reading.one("notes"):
        # In `notas: #1 fan`, the tokens stop before the notes begin.
        _, mark, rest = reading.line.typed.partition("#")
        character = replace(character, notes=notes.value or mark + rest)
    if portrait := reading.one("portrait"):
        character = replace(character, portrait=checked_portrait(portrait.value.rstrip(">")))
    texts = {term.slot: str(term.value) for term in reading.all(*PROFILE_LIMITS)}
    return with_profile(
        character, {field: text.replace(LINE_BREAK, "\n") for field, text in texts.items()}
    )


def _apply_to_sheet(reading: Reading, game: AnyGame, before: Sheet, is_new: bool) -> Sheet:
    # A number that is typed is the sheet's own, whatever state is moving it just now.
    sheet = replace(before, conditions={})
    things = things_in(reading)
    if things:
        check_affinities(reading, before_thing=spellings("sheet.keys")[Shelf.THING][0])
    sheet = equip(game, sheet, thing_orders(things, game, sheet))
    if not is_new:
        check_base_or_total(reading, game.schema, sheet)
    sheet = dialect(game.rules.kind).apply(reading, game, sheet, is_new).after_edit_of(before)

    sheet = replace(sheet, conditions=before.conditions, affinities=_affinities(reading, sheet))
    return sheet.with_condition(ALLY) if "ally" in reading else sheet


def _affinities(reading: Reading, sheet: Sheet) -> dict[str, Affinity]:
    """Return a sheet's affinities. Each of `débil:`, `resiste:` and `inmune:` replaces its list."""
    typed: dict[str, Affinity] = {}
    first_terms: dict[str, Term] = {}
    for term in reading.all(*AFFINITIES):
        for name in term.values.get("types", ()):
            affinity = Affinity(checked_name(name), AFFINITIES[term.slot])
            first_terms.setdefault(key(name), term)
            if typed.setdefault(key(name), affinity).scale is not affinity.scale:
                # Either of the two lists may be the one that is meant.
                first = first_terms[key(name)]
                question = ask_about(reading, term, "affinity-twice", type=name)
                later = Fix(reading.line.commenting(*first.span), "with", reading.text(term))
                question.fixes = (*question.fixes, later)
                raise question

    replaced = [scale for slot, scale in AFFINITIES.items() if slot in reading]
    kept = {slot: each for slot, each in sheet.affinities.items() if each.scale not in replaced}
    return kept | typed


def improvement_of(text: str, game: AnyGame, sheets: Sequence[Sheet]) -> Improvement:
    """Return what a line of `/mejorar`, such as `subir combate`, asks for these sheets."""
    own = dialect(game.rules.kind)
    if own.upgrade is None:
        raise game.lacks_part()
    match = best_match(text, own.upgrade, names=own.names(game, sheets[0]))
    try:
        reading = reading_of(match)
    except Refusal as refusal:
        if match.terms:
            raise
        raise Refusal(own.upgrade.missing, fixes=refusal.fixes) from None
    return Improvement(own.upgrade_of(reading, game, sheets), reading.comment)
