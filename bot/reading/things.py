"""Read a thing's line, whatever the game: `Poción x3 efecto: pv +2d`, `200 gil`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, ClassVar

from bot.core.equipping import equip
from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf, find
from bot.core.registry import part_of
from bot.core.stored import Sheet
from bot.core.things import ThingOrder, checked_count
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import Found, Known, ListOf, Nested, Number
from bot.grammar.reader import read
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import NUMBER, Line
from bot.grammar.vocabulary import Entry, Names, Vocabulary
from bot.grammar.writing import spell
from bot.reading.amounts import AMOUNT_HOLES
from bot.reading.asking import about_term
from bot.reading.copies import defined_effect
from bot.reading.effects import EFFECT
from bot.reading.library import entry_reading
from bot.reading.near_entries import resembling
from bot.reading.states import MODIFIER_HOLES, STATE, modifiers_of
from bot.reading.thing_names import (
    KNOWN,
    STATES,
    LeadingCount,
    check_slip,
    is_known_state,
    is_settled,
    known_start,
    quoted,
)
from bot.text.line import key
from bot.text.names import checked_name
from bot.text.words import spellings, word_set
from mechanics.effects import Effect
from mechanics.refusal import Fix, Refusal
from mechanics.things import MAX_COUNT, Thing


class _NoPool(Known):
    """A score whose name is not also a pool's, as «magia» is."""

    def read(self, source: Source, at: int) -> Found:
        return () if AMOUNT_HOLES["pool"].read(source, at) else super().read(source, at)


# A game adds the holes of a thing's `name`, and the `label` of its ammunition or type of damage.
THING_HOLES = (
    AMOUNT_HOLES
    | MODIFIER_HOLES
    | {
        "n": Number(most=MAX_COUNT),
        "number": LeadingCount(),
        "known": Known(KNOWN),
        "passing": _NoPool("modifiable"),
        "effect": Nested(EFFECT),
        "state": Nested(STATE),
    }
)
NAME_SLOTS = (
    Slot("thing.taken-off", opens=True, rivals=("role",), unlisted=True, local=True),
    Slot("thing.leading-count", opens=True, rivals=("count",), unlisted=True, local=True),
    Slot("thing.name", subject=True, local=True),
)
MODIFIER = Slot("state.modifier", many=True, after="name")
DETAIL_SLOTS = (
    Slot("thing.count", after="name"),
    Slot("thing.spare", after="name", unlisted=True),
    Slot("thing.element", after="name"),
    Slot("thing.ammo", after="name"),
    Slot("thing.effect", after="name"),
    Slot("thing.maybe-state", after="name", asks=True, yields=True, local=True),
    Slot("thing.not-of-a-thing", refused=True, local=True),
)
Order = ThingOrder[Any]


class ThingDialect(ABC):
    """How one game's things are typed."""

    # The grammar of one thing.
    grammar: ClassVar[Grammar]
    # The order that leaves an armour as a spare.
    take_off: ClassVar[type[Order]]

    @property
    def several(self) -> ListOf:
        """Return the hole of a list of things. Its value is a list of readings."""
        return ListOf(Nested(self.grammar))

    @abstractmethod
    def modifiable(self, game: AnyGame, sheet: Sheet | None) -> Iterable[Entry]:
        """Return the spellings of the scores that a state may modify."""

    @abstractmethod
    def orders(self, reading: Reading, names: Names, **shared: Any) -> list[Order]:
        """Return what a reading orders. `shared` has the fields of any game's order."""

    def check_apart(self, before: Reading, reading: Reading, names: Names) -> None:
        """Ask about the words after an effect or a type of damage that may be no other thing."""
        last, name = before.terms[-1], name_term(reading)
        is_open_ended = last.slot in ("effect", "element", "cost", "damage")
        is_new = len(reading.terms) == 1 and is_new_name(reading, names)
        may_go_on = name.value[0].islower() or is_known_state(name.value, names)
        if is_open_ended and is_new and may_go_on:
            comment = Fix(reading.line.commenting(last.end, name.end), "comment")
            raise Refusal("thing-or-more", text=name.value, fixes=[as_named(reading), comment])

    def entry_name(self, reading: Reading, order: Order) -> str:
        """Return what the library calls the thing of a reading, given its order."""
        return order.name


def dialect(game: str) -> ThingDialect:
    found: ThingDialect = part_of(game, "reading.things")
    return found


def names_for(game: AnyGame, sheet: Sheet | None = None) -> dict[str, Vocabulary]:
    """Return the vocabularies that things, effects and states are read with."""

    def known(shelf: Shelf, held: Callable[[Sheet], Iterable[str]]) -> Vocabulary:
        def entries() -> Iterator[Entry]:
            defined = [entry.name for entry in game.library.values() if entry.shelf is shelf]
            spelt = {key(name): name for name in (*defined, *(held(sheet) if sheet else ()))}
            return ((name, name) for name in spelt.values())

        return Vocabulary(entries)

    return {
        "modifiable": Vocabulary(lambda: dialect(game.rules.kind).modifiable(game, sheet), False),
        KNOWN: known(Shelf.THING, lambda own: [each.name for each in game.belongings(own)]),
        STATES: known(Shelf.STATE, lambda own: [each.name for each in own.conditions.values()]),
    }


def thing_orders(readings: Sequence[Reading], game: AnyGame, sheet: Sheet | None) -> list[Order]:
    """Return the orders that these things' readings give for a sheet, with the library's copies.

    Each is tried on the sheet, so that one that lacks something is asked about here, with fixes.
    """
    names, tried = names_for(game, sheet), sheet or game.blank
    orders: list[Order] = []
    for before, reading in pairwise(readings):
        dialect(game.rules.kind).check_apart(before, reading, names)
    for reading in readings:
        own = [_with_copy(each, reading, game) for each in _typed_orders(reading, game, names)]
        if own[0].copy is None:
            _check_new_name(reading, own[0], game, names_for(game, tried))
        tried = _tried(own, reading, game, tried)
        orders += own
    return orders


def bought_orders(label: str, game: AnyGame, sheet: Sheet | None) -> list[Order]:
    """Return the orders that add one more of what was bought, even a weapon that the sheet has."""
    label = without_article(label)
    terms: Sequence[Term] = [Term("name", "new", {"name": label})]
    try:
        reading = read(label, dialect(game.rules.kind).grammar, names=names_for(game, sheet))
        terms = [Term(term.slot, term.code, term.values) for term in reading.terms]
        orders = thing_orders([reading], game, sheet)
    except Refusal as refusal:
        if refusal.reason == "gear-type":
            raise Refusal("purchase-needs-type", text=label) from None
        # A button cannot be asked about a name, so it is taken as it was bought.
        orders = thing_orders([Reading(terms)], game, sheet)
    return [replace(o, count=o.count or (o.copy.count if o.copy else 1)) for o in orders]


def defined_thing(reading: Reading, game: AnyGame) -> Thing:
    """Return the thing that a reading defines on its own, as an entry of the library does."""
    orders = _typed_orders(reading, game, names_for(game))
    if len(orders) > 1:
        raise Refusal("library-one-thing")
    for held in game.belongings(_tried(orders, reading, game, game.blank)):
        return held.thing
    raise Refusal("name-missing")


def defined_name(reading: Reading, game: AnyGame) -> str:
    """Return the name of the thing that a reading defines. One of the book's stays as typed."""
    order = _typed_orders(reading, game, names_for(game))[0]
    return dialect(game.rules.kind).entry_name(reading, order)


def library_thing(entry: Definition, game: AnyGame) -> Thing:
    """Return a copy of the thing that an entry of the library defines."""
    with entry_reading(entry, dialect(game.rules.kind).grammar, names_for(game)) as reading:
        return defined_thing(reading, game)


def _typed_orders(reading: Reading, game: AnyGame, names: Names) -> list[Order]:
    if term := reading.one("maybe-state"):
        gain = Reading([Term("gain", "state", term.values)])
        meant = spell(
            dialect(game.rules.kind).grammar, [Term("effect", "own", {"effect": gain})], names
        )
        raise about_term(reading, term, "effect-needs-state", [meant])
    own, name = dialect(game.rules.kind), checked_name(reading.value("name"))
    off = [own.take_off(name=without_article(name))] if reading.all("taken-off", "spare") else []
    if off and len(reading.terms) == 2:
        return off
    orders = own.orders(
        reading,
        names,
        name=name,
        count=count_of(reading),
        modifiers=modifiers_of(reading, reading.all("modifier")),
        details=_details(reading, game, names),
    )
    return orders + off


def _with_copy(order: Order, reading: Reading, game: AnyGame) -> Order:
    if not order.takes_copy:
        return order
    # A type of the book's is in the library under its own name, or as it was typed.
    for name in order.name, reading.value("name"):
        if entry := find(game.library, Shelf.THING, name):
            return replace(order, copy=library_thing(entry, game))
    return order


def _tried(orders: Sequence[Order], reading: Reading, game: AnyGame, sheet: Sheet) -> Sheet:
    try:
        after: Sheet = equip(game, sheet, orders)
    except Refusal as refusal:
        if name_term(reading).end:
            refusal.fixes = remedies(reading, refusal.reason)
        raise
    return after


def without_article(name: str) -> str:
    article, _, rest = name.partition(" ")
    return rest if rest and key(article) in word_set("gear.articles") else name


def name_term(reading: Reading) -> Term:
    return reading.all("name")[0]


def adding(reading: Reading, text: str, name: str = "") -> Fix:
    """Return the line with more terms for a thing, and with its name respelt if one is given."""
    end = name_term(reading).end
    for term in reading.terms:
        # An effect would take in whatever followed it.
        if term.start == end and term.slot != "effect":
            end = term.end
    changes = [((end, end), text), *([(name_term(reading).span, name)] if name else [])]
    return Fix(reading.line.edited(changes), "with", text)


def remedies(reading: Reading, reason: str) -> tuple[Fix, ...]:
    """Return the line with each of the terms that it may lack when it is refused for a reason."""
    return tuple(adding(reading, each) for each in spellings("thing.remedies").get(reason, []))


def as_named(reading: Reading) -> Fix:
    """Return the line with a thing's name in quotes, so that it is only a name."""
    term = name_term(reading)
    return Fix(reading.replacing(term, quoted(term.value)), "name", term.value)


def is_new_name(reading: Reading, names: Names) -> bool:
    """Say whether a thing's name is open to doubt: it is unknown, and typed with no quotes."""
    term = name_term(reading)
    if is_settled(reading, term) or term.code == "known":
        return False
    return known_start(term.value, names) < term.end - term.start


def count_of(reading: Reading) -> int | None:
    """Return how many a line says, before or after a name."""
    for term in reading.all("leading-count", "count"):
        count = term.value if term.values else 1
        return checked_count(count * 1000 if term.code == "thousands" else count)
    return None


def named_score(reading: Reading, scores: Vocabulary) -> dict[str, int]:
    """Return the modifier of `Anillo de Fuerza +1`, whose score ends its name."""
    bonus, tokens = reading.one("bonus"), Line.of(reading.value("name")).tokens
    for at in range(1, len(tokens)):
        for score, end in scores.find(tokens, at):
            if bonus and end == len(tokens):
                return {str(score): bonus["signed"]}
    return {}


def _details(reading: Reading, game: AnyGame, names: Names) -> dict[str, Any]:
    details: dict[str, Any] = {}
    for term in reading.all("element"):
        _check_one_element(reading, term)
    for term in reading.all("element", "ammo", "effect"):
        if term.code == "none":
            details[term.slot] = None
        elif term.slot == "effect":
            details[term.slot] = _own_effect(term.value, game, names)
        else:
            details[term.slot] = checked_name(term.value)
    return details


def _check_one_element(reading: Reading, term: Term) -> None:
    """Ask about `tipo: ácido y rayo`, which would be a type that nobody resists."""
    line = reading.line
    # A comma may open the term.
    for at in range(term.start + 1, term.end):
        if line.tokens[at].text in word_set("common.separators") and not is_settled(reading, term):
            fix = Fix(line.commenting(at, term.end), "with", line.text(term.start, at))
            raise Refusal("one-element", text=term.value, fixes=[fix])


def _own_effect(reading: Reading, game: AnyGame, names: Names) -> Effect:
    """Return the effect of a thing. It is shown whenever that is used, so it holds no free text."""
    for term in reading.every_term():
        if "[" in term.values.get("amount", ""):
            raise Refusal("effect-unread", text=term["amount"])
    return defined_effect(reading, game, names)


def _check_new_name(reading: Reading, order: Order, game: AnyGame, names: Names) -> None:
    """Ask about `posión`, `50 gil cada uno` and `gil 300`, which would each begin another stack."""
    if not (order.takes_copy and order.is_bare and is_new_name(reading, names)):
        return
    term, line = name_term(reading), reading.line
    cut = term.start + known_start(term.value, names)
    if "role" in reading:
        return
    if cut == term.start:
        check_slip(reading, term, resembling(game.library, [Shelf.THING], order.name))
        return
    known, rest = line.text(term.start, cut), line.text(cut, term.end)
    if order.count is not None:
        fixes = [Fix(line.commenting(cut, term.end), "comment"), as_named(reading)]
        raise Refusal("name-or-comment", text=rest, fixes=fixes)
    if line.tokens[cut].kind == NUMBER:
        counted = reading.replacing(term, f"{rest} {known}")
        raise Refusal("name-or-count", text=rest, fixes=[counted, as_named(reading)])
