"""Read a thing's line, whatever the game: `Poción x3 efecto: pv +2d`, `200 gil`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, ClassVar

from bot.core.equipping import equip
from bot.core.games import AnyGame
from bot.core.library import Shelf
from bot.core.library_copies import find_thing
from bot.core.registry import part_of
from bot.core.stored import Sheet
from bot.core.things import ThingOrder
from bot.grammar.grammar import Grammar, Slot
from bot.grammar.holes import Known, ListOf, Nested, Number, Words
from bot.grammar.terms import Reading, Term
from bot.grammar.vocabulary import Entry, Names, Vocabulary, stem
from bot.reading.amounts import AMOUNT_HOLES, OWN_POOLS
from bot.reading.effects import EFFECT
from bot.reading.near_entries import check_library_slip, without_article
from bot.reading.sheet_holes import Blank, Label
from bot.reading.states import MODIFIER_HOLES, modifiers_of
from bot.reading.thing_details import details_of
from bot.reading.thing_names import KNOWN, STACKS, STATES, LeadingCount, is_settled
from bot.text.line import key
from bot.text.names import checked_name
from bot.text.words import phrases, spellings, word_set
from mechanics.pools import HEALTH
from mechanics.refusal import Fix, Refusal
from mechanics.things import AFFINITIES, MAX_COUNT, Thing

# A game adds the holes of a thing's `name`, and the `label` of its ammunition or type of damage.
THING_HOLES = (
    AMOUNT_HOLES
    | MODIFIER_HOLES
    | {
        "n": Number(most=MAX_COUNT),
        "number": LeadingCount(may_be_spelt=True, most=MAX_COUNT),
        "known": Known(KNOWN),
        "effect": Nested(EFFECT),
        "element": Words(("effect.elements",)),
        "defence": Known("modifiable"),
        "types": ListOf(Label(), "thing.between-types"),
        "blank": Blank(),
    }
)
LEADING_COUNT = Slot("thing.leading-count", opens=True, rivals=("count",), unlisted=True)
NAME_SLOTS = (
    Slot("thing.taken-off", opens=True, unlisted=True, local=True),
    replace(LEADING_COUNT, local=True),
    Slot("thing.name", subject=True, local=True),
)
MODIFIER = Slot("state.modifier", many=True, after="name")
DETAIL_SLOTS = (
    Slot("thing.count", after="name"),
    Slot("thing.spare", after="name", unlisted=True),
    Slot("thing.element", after="name"),
    Slot("thing.ammo", after="name"),
    Slot("thing.against", after="name"),
    Slot("thing.uses", after="name"),
    Slot("thing.drains", after="name"),
    *(Slot(f"sheet.{slot}", after="name") for slot in AFFINITIES),
    Slot("thing.effect", after="name"),
    Slot("thing.not-of-a-thing", refused=True),
)
Order = ThingOrder[Any]


class ThingList(ListOf):
    """Several things. After `resiste: fuego`, only a semicolon is sure to begin the next."""

    def write(self, value: list[Reading], names: Names, quoted: bool) -> str:
        has_types = any("types" in term.values for thing in value for term in thing.terms[-1:])
        between = "; " if has_types else ", "
        return between.join(self.each.write(each, names, quoted) for each in value)


class ThingDialect(ABC):
    """How one game's things are typed."""

    # The grammar of one thing.
    grammar: ClassVar[Grammar]
    # The order that leaves an armour as a spare.
    take_off: ClassVar[type[Order]]

    @property
    def several(self) -> ListOf:
        """Return the hole of a list of things. Its value is a list of readings."""
        return ThingList(Nested(self.grammar))

    def names(self, game: AnyGame) -> Names:
        """Return the vocabularies that only this game's things need."""
        return {}

    @abstractmethod
    def modifiable(self, game: AnyGame, sheet: Sheet | None) -> Iterable[Entry]:
        """Return the spellings of the scores that a state may modify."""

    @abstractmethod
    def order(self, reading: Reading, names: Names, **shared: Any) -> Order:
        """Return what a reading orders. `shared` has the fields of any game's order."""

    @abstractmethod
    def terms_of(self, thing: Thing) -> list[Term]:
        """Return the terms for what only this game's things have, to fill a form with them."""

    def name_of(self, reading: Reading) -> str:
        """Return the name that a reading gives its thing. That of `arma Maza 2d` is «Maza»."""
        name = checked_name(reading.value("name"))
        first, _, rest = name.partition(" ")
        return rest if first in word_set("thing.any-weapon") and rest[:1].isupper() else name


def dialect(game: str) -> ThingDialect:
    """Return how a game's things are typed."""
    found: ThingDialect = part_of(game, "reading.things")
    return found


def names_for(game: AnyGame, *sheets: Sheet | None) -> dict[str, Vocabulary]:
    """Return the vocabularies that things, effects and states are read with, for some sheets."""
    present = [sheet for sheet in sheets if sheet]

    def things() -> list[str]:
        held = [each.name for sheet in present for each in game.belongings(sheet)]
        return [*game.entry_names[Shelf.THING], *held]

    def stacks() -> list[str]:
        return [*things(), *game.money_names, *phrases("thing.money")]

    def states() -> Iterator[str]:
        yield from game.entry_names[Shelf.STATE]
        yield from (state.name for sheet in present for state in sheet.conditions.values())

    def scores() -> Iterable[Entry]:
        if game.has_gear:
            return dialect(game.rules.kind).modifiable(game, present[0] if present else None)
        derived = [each.code for each in game.schema.derived]
        return [(code, code) for code in game.schema.score_codes(game.blank) + derived]

    return {
        **(dialect(game.rules.kind).names(game) if game.has_gear else {}),
        OWN_POOLS: Vocabulary(lambda: _own_pools(game), has_plurals=False),
        "modifiable": Vocabulary(scores, has_plurals=False),
        KNOWN: Vocabulary(lambda: _distinct(*things())),
        STACKS: Vocabulary(lambda: _distinct(*stacks())),
        STATES: Vocabulary(lambda: _distinct(*states())),
    }


def defence_spellings(game: AnyGame) -> dict[str, str]:
    """Return the code of each defence that a weapon may go against, by its folded spellings."""
    if not game.has_gear:
        return {}
    defences = dialect(game.rules.kind).grammar.holes["defence"].choices(names_for(game))
    return {key(text): str(code) for text, code in defences.entries} if defences else {}


def _own_pools(game: AnyGame) -> list[Entry]:
    """Return the spellings of the pools that a table has named. Its health answers to `pv` too."""
    entries: list[Entry] = [*game.pool_spellings().items()]
    health = game.blank.health_pool
    if health in game.pool_spellings().values():
        taken = {key(text) for text, _ in entries}
        usual = spellings("effect.pools")[HEALTH]
        entries += [(text, health) for text in usual if key(text) not in taken]
    return entries


# A library's names seldom change from one line to the next.
@lru_cache(maxsize=64)
def _distinct(*names: str) -> Iterable[Entry]:
    """Return the entries of some names. Of those that are one, as a plural is, the first stays."""
    entries: dict[str, Entry] = {}
    for name in names:
        entries.setdefault(stem(key(name)), (name, name))
    return entries.values()


def thing_orders(readings: Sequence[Reading], game: AnyGame, sheet: Sheet | None) -> list[Order]:
    """Return the orders that these things' readings give for a sheet, with the library's copies.

    Each is tried on the sheet, so that one that lacks something is asked about here, with fixes.
    """
    tried = sheet or game.blank
    orders = []
    follows_effect = False
    for reading in readings:
        names = names_for(game, tried)
        if follows_effect and len(reading.terms) == 1 and is_new_name(reading, names):
            _check_parted_from_effect(reading)
        follows_effect = "effect" in reading
        for order in _typed_orders(reading, game, names):
            if order.takes_copy:
                order = _with_copy(order, reading, game, names)
            tried = _try_order(order, reading, game, tried)
            orders.append(order)
    return orders


def _check_parted_from_effect(reading: Reading) -> None:
    """Ask about the end of `Té efecto: pv +1 y da sueño`, which may be more of the effect."""
    line, name = reading.line, name_term(reading)
    joiner = name.start - 1
    if line.tokens[joiner].text in word_set("thing.joiners"):
        fixes = [
            Fix(line.replacing(joiner, name.start, ","), "two-things"),
            Fix(line.commenting(joiner, name.end), "comment"),
        ]
        raise Refusal("effect-unread", text=line.text(joiner, name.end), fixes=fixes)


def defined_thing(reading: Reading, game: AnyGame) -> Thing:
    """Return the thing that a reading defines on its own, as an entry of the library does."""
    order, *others = _typed_orders(reading, game, names_for(game))
    held = list(game.belongings(_try_order(order, reading, game, game.blank)))
    if others or not held:
        raise Refusal("library-one-thing")
    return held[0].thing


def count_of(reading: Reading) -> int | None:
    """Return how many a line says, before or after a name."""
    for term in reading.all("leading-count", "count"):
        # `otra poción` has no number.
        return int(term.value) if term.values else 1
    return None


def name_term(reading: Reading) -> Term:
    """Return the term that names a reading's thing."""
    return reading.all("name")[0]


def is_new_name(reading: Reading, names: Names) -> bool:
    """Return whether a thing's name is open to doubt: nothing marks it, and the table lacks it."""
    term = name_term(reading)
    if "role" in reading or is_settled(reading, term):
        return False
    return all(end < term.end for _, end in names[STACKS].find(reading.line.tokens, term.start))


def _typed_orders(reading: Reading, game: AnyGame, names: Names) -> list[Order]:
    """Return a reading's orders. `Coraza de+3 sin poner` adds the armour, and then takes it off."""
    own = dialect(game.rules.kind)
    name = own.name_of(reading)
    orders = []
    if reading.all("taken-off", "spare"):
        orders.append(own.take_off(name=without_article(name)))
        if len(reading.terms) == 2:
            return orders

    details = details_of(reading, game, names)
    order = own.order(
        reading,
        names,
        name=name,
        count=count_of(reading),
        modifiers=modifiers_of(reading, reading.all("modifier")),
        details=details,
    )
    return [order, *orders]


def _with_copy(order: Order, reading: Reading, game: AnyGame, names: Names) -> Order:
    """Return an order with the library's thing of its name, and ask about one that is nearly so."""
    term = name_term(reading)
    # A type of the book's is in the library under its own name, or as it was typed.
    copy = find_thing(game, order.name) or find_thing(game, term.value)
    if order.is_bare and term.code == "new" and is_new_name(reading, names):
        check_library_slip(reading, term, game.library, Shelf.THING)
    return replace(order, copy=copy)


def _try_order(order: Order, reading: Reading, game: AnyGame, sheet: Sheet) -> Sheet:
    """Return the sheet after an order. If it is refused, offer each term that the line may lack."""
    try:
        after: Sheet = equip(game, sheet, [order])
    except Refusal as refusal:
        # An effect would take in whatever followed it.
        end = max(term.end for term in reading.terms if term.slot != "effect")
        remedies = spellings("thing.remedies").get(refusal.reason, [])
        fixes = [Fix(reading.line.replacing(end, end, text), "with", text) for text in remedies]
        refusal.fixes = tuple(fixes)
        raise
    return after
