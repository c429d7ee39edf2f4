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
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import NUMBER, Line
from bot.grammar.vocabulary import Entry, Names, Vocabulary
from bot.grammar.words import codes, phrases, spellings, word_set
from bot.grammar.writing import spell
from bot.reading.amounts import AMOUNT_HOLES
from bot.reading.copies import check_state_slip, defined_effect
from bot.reading.effects import EFFECT, as_state
from bot.reading.library import entry_reading
from bot.reading.near_entries import resembling
from bot.reading.states import MODIFIER_HOLES, modifiers_of
from bot.reading.thing_names import (
    KNOWN,
    STATES,
    LeadingCount,
    ThingName,
    is_settled,
    known_start,
    quoted,
    respelt,
)
from bot.text.line import key
from bot.text.names import checked_name
from mechanics.effects import Effect
from mechanics.pools import Reserve
from mechanics.refusal import Fix, Refusal
from mechanics.sheet import DEAD
from mechanics.things import MAX_COUNT, Thing


class _NoPool(Known):
    """A score whose name is not also a pool's, as «magia» is."""

    def read(self, source: Source, at: int) -> Found:
        return () if AMOUNT_HOLES["pool"].read(source, at) else super().read(source, at)


# A game adds the holes `name` and `label`, which must know its own slots.
THING_HOLES = (
    AMOUNT_HOLES
    | MODIFIER_HOLES
    | {
        "n": Number(most=MAX_COUNT),
        "number": LeadingCount(),
        "known": Known(KNOWN),
        "passing": _NoPool("modifiable"),
        "effect": Nested(EFFECT),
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
    Slot("thing.maybe-effect", after="name", asks=True, local=True),
    Slot("thing.maybe-state", after="name", asks=True),
    Slot("thing.maybe-more", after="name", asks=True, local=True),
    Slot("thing.not-of-a-thing", refused=True),
)
Order = ThingOrder[Any]
# A shorter word is one slip away from too many others.
_SHORTEST_SLIP = 4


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

    def parts(self, reading: Reading) -> list[Reading]:
        """Return a reading as that of each thing in it, if it turns out to hold two."""
        return [reading]

    def entry_name(self, reading: Reading, order: Order) -> str:
        """Return what the library calls the thing of a reading, given its order."""
        return order.name

    def fixes(self, reading: Reading, reason: str) -> list[Fix]:
        """Return the lines to offer when a sheet refuses a reading's order for some reason."""
        return []


def dialect(game: str) -> ThingDialect:
    found: ThingDialect = part_of(game, "reading.things")
    return found


def name_holes(begins: tuple[str, ...], holds: tuple[str, ...] = ()) -> dict[str, ThingName]:
    """Return the holes of a thing's own name, and of that of its ammunition or type of damage."""
    return {"name": ThingName(begins, holds), "label": ThingName(begins, holds, has_lead=False)}


def entries_of(*sections: str) -> Iterator[Entry]:
    """Yield every spelling in some sections of the locale, with its code."""
    for section in sections:
        for code, texts in spellings(section).items():
            yield from ((text, code) for text in texts)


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
    readings = [part for each in readings for part in dialect(game.rules.kind).parts(each)]
    orders: list[Order] = []
    for before, reading in pairwise(readings):
        _check_apart(before, reading, game, names)
    for reading in readings:
        own = [_with_copy(each, reading, game) for each in _typed_orders(reading, game, names)]
        if own[0].copy is None:
            _check_name(reading, own[0], game, names_for(game, tried))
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
    if len(orders) > 1 or len(dialect(game.rules.kind).parts(reading)) > 1:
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
    _check_effect_key(reading)
    _check_more(reading)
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
            refusal.fixes = tuple(dialect(game.rules.kind).fixes(reading, refusal.reason))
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
    for at in range(1, len(tokens)) if bonus else ():
        for score, end in scores.find(tokens, at):
            if bonus and end == len(tokens):
                return {str(score): bonus["signed"]}
    return {}


def score_fixes(reading: Reading, bonus: Term, scores: Vocabulary) -> list[Fix]:
    """Return the lines in which the word before a number is each score that it is a slip of."""
    line, span = reading.line, (bonus.start - 1, bonus.end)
    near = near_spellings(line.tokens[span[0]].text, [key(text) for text, _ in scores.entries])
    return [Fix(line.replacing(*span, s + reading.text(bonus)), "spelling", s) for s in near[:2]]


def _details(reading: Reading, game: AnyGame, names: Names) -> dict[str, Any]:
    details: dict[str, Any] = {}
    for term in reading.all("element", "ammo", "effect"):
        if term.code == "none":
            details[term.slot] = None
        elif term.slot == "effect":
            details[term.slot] = own_effect(term.value, game, names)
        else:
            details[term.slot] = checked_name(term.value)
    if element := reading.one("element"):
        check_one_element(reading, element)
    return details


def check_one_element(reading: Reading, term: Term) -> None:
    """Ask about `tipo: ácido y rayo`, which would be a type that nobody resists."""
    name = Line.of(term.value)
    for at, token in enumerate(name.tokens):
        if token.text in word_set("common.separators") and not is_settled(reading, term):
            cut = term.end - len(name.tokens) + at
            first, second = name.text(0, at), name.text(at + 1, len(name.tokens))
            fixes = [
                Fix(reading.line.commenting(cut, term.end), "with", first),
                Fix(reading.line.commenting(cut - at, cut + 1), "with", second),
            ]
            raise Refusal("one-element", text=term.value, fixes=fixes)


def own_effect(reading: Reading, game: AnyGame, names: Names) -> Effect:
    """Return the effect of a thing, which is kept to be used later."""
    effect = defined_effect(reading, game, names)
    for term in reading.all("lift"):
        # A cure for `envenenado` would never lift the library's `veneno`.
        check_state_slip(reading, term, game)
    for term in reading.all("stock"):
        _check_stock(reading, term, names)
    for term in reading.every_term():
        # It is shown whenever the thing is used, so it holds no free text.
        if "[" in term.values.get("amount", ""):
            raise Refusal("effect-unread", text=term["amount"])
    return effect


def _check_stock(reading: Reading, term: Term, names: Names) -> None:
    """Ask about the name of a stack that is nearly a pool's."""
    name = term["name"]
    if is_settled(reading, term) or known_start(name, names):
        return
    if fixes := pool_fixes(reading, term):
        fixes.append(Fix(respelt(reading, term, quoted(name)), "name", name))
        raise Refusal("near-word", text=name, fixes=fixes)


def pool_fixes(reading: Reading, term: Term) -> list[Fix]:
    """Return the lines in which a stack's name is each pool that it may be a slip of."""
    pools = [spelling for spelling in codes("effect.pools") if len(spelling) >= _SHORTEST_SLIP]
    near = near_spellings(key(term["name"]), pools)
    return [Fix(respelt(reading, term, each), "spelling", each) for each in near]


def _check_effect_key(reading: Reading) -> None:
    """Ask about words that tell what a thing does, and offer them as its effect."""
    if term := reading.one("maybe-state"):
        change = reading.line.text(term.start + 2, term.end)
        text = effect_text(as_state(f"{change} {phrases('thing.usual-end')[0]}"))
        raise Refusal("effect-of-score", fixes=[reading.replacing(term, text)])
    if term := reading.one("maybe-effect"):
        values = {"pool": Reserve.HEALTH.value} | term.values
        meant = [Term("shift", term.code, values)]
        if term.code == "revive":
            healing = Term("shift", "gain", {"amount": "1"} | values)
            meant = [Term("lift", "state", {"name": DEAD}), healing]
        text = effect_text(spell(EFFECT, meant, {}))
        raise Refusal("effect-needs-key", fixes=[Fix(reading.replacing(term, text), "with", text)])


def _check_more(reading: Reading) -> None:
    """Ask about `revólver con 6 balas`, which may be two things."""
    if term := reading.one("maybe-more"):
        line, start = reading.line, name_term(reading).start
        whole = line.text(start, term.end)
        fixes = [
            f"{line.text(0, term.start)}, {line.typed[line.tokens[term.start + 1].start :]}",
            Fix(line.replacing(start, term.end, quoted(whole)), "name", whole),
        ]
        raise Refusal("name-or-things", text=line.text(term.start + 1, term.end), fixes=fixes)


def effect_text(changes: str) -> str:
    """Return some changes as the term that makes them a thing's effect."""
    return spellings("thing.effect")["own"][0].replace("<effect>", changes)


def _check_apart(before: Reading, reading: Reading, game: AnyGame, names: Names) -> None:
    """Ask about the last words of `efecto: pv +1 y da sueño`, which may be no other thing."""
    last, name = before.terms[-1], name_term(reading)
    if last.slot not in ("effect", "element", "cost", "damage") or len(reading.terms) > 1:
        return
    is_state = find(game.library, Shelf.STATE, name.value) is not None
    if is_new_name(reading, names) and (name.value[0].islower() or is_state):
        fixes = [as_named(reading), Fix(reading.line.commenting(last.end, name.end), "comment")]
        for change in last.value.terms[-1:] if last.code == "own" else ():
            if sign := {"gain": "+", "lift": "-"}.get(change.slot):
                text = sign + name.value
                fixes.insert(0, Fix(reading.replacing(name, text), "with", text))
        raise Refusal("thing-or-more", text=name.value, fixes=fixes)


def _check_name(reading: Reading, order: Order, game: AnyGame, names: Names) -> None:
    """Ask about a new name that may be two things, or a known thing with other words."""
    if not (order.takes_copy and is_new_name(reading, names)) or "role" in reading:
        return
    term, line = name_term(reading), reading.line
    for at in range(term.start + 1, term.end):
        if line.tokens[at].text in word_set("common.separators"):
            fixes = [f"{line.text(0, at)}, {line.typed[line.tokens[at + 1].start :]}"]
            raise Refusal("one-or-two-things", text=term.value, fixes=[*fixes, as_named(reading)])
    if not order.is_bare:
        return
    is_money = line.tokens[term.start].text in word_set("thing.money")
    cut = term.start + (known_start(term.value, names) or is_money)
    if term.start < cut < term.end:
        known, rest = line.text(term.start, cut), line.text(cut, term.end)
        if order.count is not None:
            fixes = [Fix(line.commenting(cut, term.end), "comment"), as_named(reading)]
            raise Refusal("name-or-comment", text=rest, fixes=fixes)
        if line.tokens[cut].kind == NUMBER:
            fixes = [reading.replacing(term, f"{rest} {known}"), as_named(reading)]
            raise Refusal("name-or-count", text=rest, fixes=fixes)
    if near := resembling(game.library, [Shelf.THING], term.value):
        fixes = [Fix(reading.replacing(term, each), "spelling", each) for each in near[:2]]
        fixes.append(as_named(reading))
        raise Refusal("library-slip-thing", text=term.value, likely=near[0], fixes=fixes)
