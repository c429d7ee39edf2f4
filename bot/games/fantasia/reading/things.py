"""Read a thing of La Fantasía Final: `Espada cuerpo a cuerpo 2d`, `Piro magia 2d pm3`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.core.games import AnyGame
from bot.core.stored import Sheet
from bot.games.fantasia.equipping import SheatheOrder, SpellOrder, TakeOffOrder, TraitOrder
from bot.games.fantasia.inventory import MAX_DAMAGE_DICE, is_named_suit
from bot.games.fantasia.reading.rolls import ROLLED_SCORES
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import Found, Notation, Number, Words
from bot.grammar.terms import Reading, Term
from bot.grammar.vocabulary import Entry, Names, entries_of
from bot.reading.asking import ask_to_add
from bot.reading.attacks import SixSided
from bot.reading.states import MAX_SCORE, MODIFIER_HOLES, modifier_terms
from bot.reading.thing_names import STACKS, Name, quoted
from bot.reading.things import (
    DETAIL_SLOTS,
    MODIFIER,
    NAME_SLOTS,
    THING_HOLES,
    Order,
    ThingDialect,
    is_new_name,
    name_term,
)
from bot.text.line import key
from bot.text.words import codes, spellings, word_set
from mechanics.fantasia.traits import Reach, Role, Spell, Trait
from mechanics.refusal import Fix, Refusal
from mechanics.things import Thing

PASSING_SCORES = (*ROLLED_SCORES, "fantasia-thing.defence")
_HEAL = "heal"
# In words, as `puntos de magia` has.
_LONGEST_SCORE = 3
_ROLES = {"item": Role.ITEM, "ability": Role.ABILITY}


class Damage(Notation):
    """Six-sided dice, with or without the number after them: in `2d +1 at`, that is a modifier."""

    def read(self, source: Source, at: int) -> Found:
        tokens = source.line.tokens
        if at + 1 < len(tokens) and tokens[at + 1].text in word_set("fantasia-thing.dice"):
            counts = Number(least=1, most=MAX_DAMAGE_DICE).read(source, at)
            return [(f"{count}d", at + 2) for count, _ in counts if isinstance(count, int)]

        dice = SixSided("gear-dice", MAX_DAMAGE_DICE).read(source, at)
        if not dice or isinstance(dice[0][0], Refusal):
            return dice
        found = [(tokens[at].text, at + 1)]
        if at + 1 < len(tokens):
            for points, end in MODIFIER_HOLES["signed"].read(source, at + 1):
                is_too_big = isinstance(points, Refusal)
                found.append((points if is_too_big else f"{tokens[at].text}{points:+}", end))
        return found


class Score(Words):
    """A score that is modified. In `Anillo de Fuerza +1`, it is the one that ends the name."""

    def read(self, source: Source, at: int) -> Found:
        tokens = source.line.tokens
        if tokens[at].text not in ("+", "-"):
            return super().read(source, at)
        for start in range(max(at - _LONGEST_SCORE, 2), at):
            if tokens[start - 1].text in word_set("library.of"):
                found = [(score, end) for score, end in super().read(source, start) if end == at]
                if found:
                    return found
        return ()


THING = Grammar(
    "fantasia.thing",
    [
        Slot("fantasia-thing.role", opens=True, local=True),
        *NAME_SLOTS,
        Slot("fantasia-thing.reach", after="name", rivals=("school", "cost"), local=True),
        Slot("fantasia-thing.school", after="name", local=True),
        Slot("fantasia-thing.damage", after="name"),
        Slot("fantasia-thing.cost", after="name"),
        MODIFIER,
        Slot("fantasia-thing.heavy", after="name"),
        *DETAIL_SLOTS,
        Slot("fantasia-thing.unread", after="name", refused=True),
    ],
    holes=THING_HOLES
    | {
        "name": Name(STACKS, opening=Words(("fantasia-thing.healing",))),
        "label": Name(STACKS, opening=Words(("fantasia-thing.school",))),
        "not_fire": Words(("fantasia-thing.not-fire",)),
        "score": Score((*PASSING_SCORES, "fantasia-thing.maximum")),
        "damage": Damage(),
        "defence": Words(("fantasia-thing.against",)),
        "value": Number(most=MAX_SCORE),
    },
    joints=("thing.joints",),
    missing="name-missing",
)


class FantasiaThings(ThingDialect):
    grammar = THING
    take_off = TakeOffOrder

    def modifiable(self, game: AnyGame, sheet: Sheet | None) -> Iterator[Entry]:
        yield from entries_of(*PASSING_SCORES)

    def name_of(self, reading: Reading) -> str:
        """Return a thing's name. That of `armadura Cota de malla` is «Cota de malla»."""
        name = super().name_of(reading)
        first, _, rest = name.partition(" ")
        is_described = key(first) in word_set("fantasia-thing.any-suit") and is_named_suit(rest)
        return rest if is_described else name

    def order(self, reading: Reading, names: Names, **shared: Any) -> Order:
        name = key(shared["name"])
        if len(reading.terms) == 1 and name in word_set("fantasia-thing.empty-hands"):
            return SheatheOrder(name=name)

        damage = reading.one("damage")
        if damage and damage.code == "typed":
            if "element" in reading:
                raise Refusal(
                    "one-element", text=reading.line.text(damage.start, reading.terms[-1].end)
                )
            shared["details"]["element"] = damage.values.get("element") or damage["not_fire"]

        dice, _, added = reading.value("damage", "0d").partition("d")
        trait = TraitOrder(
            **shared,
            role=_ROLES.get(reading.value("role")),
            dice=int(dice),
            damage_bonus=int(added.removeprefix("6") or 0),
            reach=Reach(reading.value("reach")) if "reach" in reading else None,
            is_heavy="heavy" in reading,
        )
        # The first word of «Arco largo» tells its reach, and that of «Cura mayor» that it heals.
        first_word = name.split()[0]
        implied = codes("fantasia-thing.first-word").get(first_word)
        school = _HEAL if implied == _HEAL else reading.value("school")
        if reading.value("role") == "spell":
            school = school or "harm"

        is_spell = reading.all("cost", "school") or reading.value("role") == "spell"
        if is_spell or (implied == _HEAL and trait.dice and not trait.reach):
            if trait.damage_bonus or trait.modifiers or trait.is_heavy or trait.reach:
                raise Refusal("spell-modifiers")
            if "leading-count" in reading:
                span = reading.terms[0].start, name_term(reading).end
                whole = reading.line.text(*span)
                fix = Fix(reading.line.replacing(*span, quoted(whole)), "name", whole)
                raise Refusal("spell-not-counted", fixes=[fix])
            heals = school == _HEAL if school else None
            return SpellOrder(**shared, dice=trait.dice, cost=reading.value("cost"), heals=heals)

        may_be_magic = name.split()[-1] in word_set("fantasia-thing.magic") and trait.dice
        is_magic_or_told = trait.reach or implied == Reach.MAGIC
        if may_be_magic and not is_magic_or_told and is_new_name(reading, names):
            reaches = spellings("fantasia-thing.reach")
            meant = [reaches[each][0] for each in (Reach.MAGIC, implied or Reach.MELEE)]
            raise ask_to_add(reading, "magic-or-named", meant, name_term(reading).end)
        if _may_be_for_one_use(trait, first_word) and is_new_name(reading, names):
            raise Refusal("use-or-wear", name=trait.name)
        return replace(trait, usual_reach=Reach(implied)) if implied and implied != _HEAL else trait

    def terms_of(self, thing: Thing) -> list[Term]:
        if isinstance(thing, Spell):
            terms = [Term("cost", "points", {"value": thing.cost}), *_damage_terms(thing.dice)]
            if thing.heals or not thing.is_sure:
                terms.append(Term("school", "heal" if thing.heals else "harm"))
            return terms
        assert isinstance(thing, Trait)
        terms = modifier_terms(thing.modifiers)
        if thing.role is Role.ABILITY:
            terms.append(Term("role", "ability"))
        if arm := thing.arm:
            terms += [Term("reach", arm.reach.value), *_damage_terms(arm.dice, arm.damage_bonus)]
        if thing.is_heavy:
            terms.append(Term("heavy", "yes"))
        return terms


def _may_be_for_one_use(order: TraitOrder, first_word: str) -> bool:
    """Return whether an order is like `Poción pv+10`, which may heal ten or raise the maximum."""
    is_worn = first_word in word_set("thing.worn") or is_named_suit(first_word)
    if is_worn or order.dice or order.is_heavy or not order.modifiers:
        return False
    return order.modifiers.keys() <= spellings("fantasia-thing.maximum").keys()


def _damage_terms(dice: int, bonus: int = 0) -> list[Term]:
    notation = f"{dice}d{bonus:+}" if bonus else f"{dice}d"
    return [Term("damage", "dice", {"damage": notation})] if dice else []


THINGS = FantasiaThings()
