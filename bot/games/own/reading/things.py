"""Read a thing of a table's own game: `Estoque con DES daño: 1d8 + DES`, `Anillo Defensa+1`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from bot.core.games import AnyGame
from bot.core.stored import Sheet
from bot.games.own.inventory import GearOrder, TakeOffOrder
from bot.grammar.grammar import Grammar, Hole, Slot, Source
from bot.grammar.holes import Found, Known, ListOf
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import DICE, NUMBER, WORD, Line
from bot.grammar.vocabulary import Entry, Names, Vocabulary
from bot.reading.amounts import OWN_POOLS
from bot.reading.states import modifier_terms
from bot.reading.thing_names import STACKS, Name
from bot.reading.things import (
    DETAIL_SLOTS,
    MODIFIER,
    NAME_SLOTS,
    THING_HOLES,
    Order,
    ThingDialect,
    is_new_name,
)
from bot.text.line import key
from bot.text.words import word_set
from mechanics.dice.tree import FUNCTIONS
from mechanics.own.formulas import bounds, read_formula
from mechanics.own.rules import NumberRule, PoolRule
from mechanics.own.sheet import Gear
from mechanics.refusal import Refusal
from mechanics.things import Thing

# The names and short names of the scores, values and pools: with their codes, and as mere words.
NUMBERS, FORMULA_WORDS = "own number", "formula word"
MAX_DAMAGE_LENGTH = 60
_OPERATORS = ("+", "-", "*", "/")
_FUNCTIONS = (*FUNCTIONS, "min", "max")


class Damage(Hole):
    """Dice notation with the table's scores in it, as typed: `1d8 + DES`, `(Nivel)d6`, `3`."""

    def read(self, source: Source, at: int) -> Found:
        tokens = source.line.tokens
        end = _value_end(source, at)
        if end == at:
            return ()
        while end + 1 < len(tokens) and tokens[end].text in _OPERATORS:
            # Whatever follows a sign is meant as part of it, and is refused if it is no value.
            end = max(_value_end(source, end + 1), end + 2)
        source.spend(end - at)

        formula = source.line.text(at, end)
        known = source.names[FORMULA_WORDS].shown if FORMULA_WORDS in source.names else {}
        for _, name in self.table_names(formula):
            if name not in known:
                return [(Refusal("damage-unknown-name", name=name), end)]
        try:
            return [(checked_damage(formula), end)]
        except Refusal as refusal:
            refusal.fixes = ()
            return [(refusal, end)]

    def table_names(self, value: str) -> Iterator[tuple[str, str]]:
        for kind, run in groupby(Line.of(value).tokens, lambda token: token.kind):
            name = " ".join(token.text for token in run)
            if kind == WORD and name not in _FUNCTIONS:
                yield FORMULA_WORDS, name


def _value_end(source: Source, at: int) -> int:
    """Return the end of the score, number, dice or brackets at a token, which is `at` if none."""
    line = source.line
    for _, end in Known(FORMULA_WORDS).read(source, at):
        return end

    depth = 0
    for end, token in enumerate(line.tokens[at:], at):
        is_start = token.kind in (NUMBER, DICE) or token.text in ("(", *_FUNCTIONS)
        # The parts of `(Nivel)d6`, `1d(FUE)` and `max(1, FUE)` touch each other.
        goes_on = end == at or line.is_glued(end)
        if not (depth or (is_start and goes_on)):
            return end
        depth += {"(": 1, ")": -1}.get(token.text, 0)
    return len(line.tokens)


def checked_damage(formula: str) -> str:
    """Return a formula of damage, or refuse one that cannot be rolled."""
    if len(formula) > MAX_DAMAGE_LENGTH:
        raise Refusal("dice-too-long", limit=MAX_DAMAGE_LENGTH)
    bounds(read_formula(formula), lambda _: (1, 1))
    return formula


class Scores(ListOf):
    """Some of the table's scores. They are known words, so `con FUE +1` is tried as these too."""

    is_free = False


WEAPON_HOLES: dict[str, Hole] = {
    "scores": Scores(Known(NUMBERS), "own-thing.between-scores"),
    "damage": Damage(),
}
THING = Grammar(
    "propio.thing",
    [
        Slot("own-thing.worn", opens=True, unlisted=True, local=True),
        *NAME_SLOTS,
        Slot("own-thing.scores", after="name"),
        Slot("own-thing.signed-scores", after="name", rivals=("scores",), unlisted=True),
        Slot("own-thing.bonus", after="name"),
        Slot(
            "own-thing.damage", also=("own-thing.bare-damage", "own-thing.no-damage"), after="name"
        ),
        replace(MODIFIER, yields=1),
        *DETAIL_SLOTS,
        Slot("own-thing.unread", after="name", refused=True),
    ],
    holes=THING_HOLES
    | WEAPON_HOLES
    | {"name": Name(STACKS), "label": Name(STACKS), "score": Known(NUMBERS)},
    joints=("thing.joints",),
    missing="name-missing",
)


def spellings_of(numbers: Iterable[NumberRule]) -> list[Entry]:
    """Return the name and the short name of each of some scores, values or pools."""
    return [(text, rule.name) for rule in numbers for text in (rule.name, rule.short) if text]


class OwnThings(ThingDialect):
    grammar = THING
    take_off = TakeOffOrder

    def names(self, game: AnyGame) -> Names:
        every = game.rules.numbers.values()
        return {
            NUMBERS: Vocabulary(lambda: spellings_of(every), has_plurals=False),
            FORMULA_WORDS: Vocabulary(
                lambda: [(text, key(text)) for text, _ in spellings_of(every)]
            ),
        }

    def modifiable(self, game: AnyGame, sheet: Sheet | None) -> list[Entry]:
        every = game.rules.numbers.values()
        return spellings_of(rule for rule in every if not isinstance(rule, PoolRule))

    def order(self, reading: Reading, names: Names, **shared: Any) -> Order:
        order = GearOrder(**shared, bonus=reading.value("bonus"))
        if term := reading.one("damage"):
            order = replace(order, damage="" if term.code == "none" else checked_damage(term.value))
        if term := reading.one("scores") or reading.one("signed-scores"):
            order = _with_scores(order, term)

        # `Poción Vida+10` may heal ten, or raise the maximum.
        pools = {code for _, code in names[OWN_POOLS].entries}
        is_worn = "worn" in reading or key(order.name).split()[0] in word_set("thing.worn")
        only_moves_pools = order.modifiers and order.modifiers.keys() <= pools
        if only_moves_pools and not (is_worn or order.damage) and is_new_name(reading, names):
            raise Refusal("use-or-wear", name=order.name)
        return order

    def terms_of(self, thing: Thing) -> list[Term]:
        assert isinstance(thing, Gear)
        terms = modifier_terms(thing.modifiers)
        if thing.scores:
            terms.append(Term("scores", "named", {"scores": list(thing.scores)}))
        if thing.bonus:
            terms.append(Term("bonus", "signed", {"signed": thing.bonus}))
        if thing.damage:
            terms.append(Term("damage", "dice", {"damage": thing.damage}))
        return terms


def _with_scores(order: GearOrder, term: Term) -> GearOrder:
    """Return an order with its `con FUE`. In `con FUE +1`, the number is a weapon's or a ring's."""
    first = [term["score"]] if "score" in term.values else []
    scores = tuple(dict.fromkeys(first + term.values.get("scores", [])))
    if "signed" not in term.values:
        return replace(order, scores=scores)
    if order.damage or term.code == "several":
        return replace(order, scores=scores, bonus=term["signed"] + (order.bonus or 0))
    return replace(order, modifiers={**order.modifiers, scores[0]: term["signed"]})


THINGS = OwnThings()
