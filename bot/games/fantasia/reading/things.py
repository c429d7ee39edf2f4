"""Read a thing of La Fantasía Final: `Espada cuerpo a cuerpo 2d`, `Piro magia 2d pm3`."""

from dataclasses import replace
from typing import Any

from bot.core.games import AnyGame
from bot.core.stored import Sheet
from bot.games.fantasia.equipping import SheatheOrder, SpellOrder, TakeOffOrder, TraitOrder
from bot.games.fantasia.inventory import MAX_DAMAGE_DICE, is_named_suit
from bot.games.fantasia.reading.rolls import ROLLED_SCORES
from bot.grammar.covering import Scan
from bot.grammar.grammar import Grammar, Slot, Source
from bot.grammar.holes import Found, Notation, Words
from bot.grammar.terms import Reading
from bot.grammar.tokens import DICE
from bot.grammar.vocabulary import Entry, Names, entries_of
from bot.reading.states import MAX_SCORE
from bot.reading.thing_names import ThingName, is_settled, quoted
from bot.reading.things import (
    DETAIL_SLOTS,
    MODIFIER,
    NAME_SLOTS,
    THING_HOLES,
    Order,
    ThingDialect,
    is_new_name,
    name_term,
    named_score,
    remedies,
)
from bot.text.line import key
from bot.text.words import codes, spellings, word_set
from mechanics.fantasia.traits import Reach, Role
from mechanics.refusal import Fix, Refusal

PASSING_SCORES = (*ROLLED_SCORES, "fantasia-thing.defence")
# Whatever a tribe, a profession, an item or an ability may modify.
SCORE = Words((*PASSING_SCORES, "fantasia-thing.maximum"))
_HEAL = "heal"
_ROLES = {"item": Role.ITEM, "ability": Role.ABILITY}


class Damage(Notation):
    """A weapon's dice. In `2d +1 at`, the number that stands apart may belong to what follows."""

    def read(self, source: Source, at: int) -> Found:
        line = source.line
        if line.tokens[at].kind != DICE:
            return ()
        # What follows an «x» is a count, as in `Daga 1d x2`.
        stop = next((i for i in range(at, len(line.tokens)) if line.tokens[i].text in "x×"), None)
        if stop is not None:
            source = Scan(THING, replace(line, tokens=line.tokens[:stop]), source.names)
        found = list(super().read(source, at))
        if found and found[0][1] > at + 1 and not line.is_glued(at + 1):
            found.append((line.tokens[at].text, at + 1))
        return found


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
        Slot(
            "fantasia-thing.bonus",
            after="name",
            rivals=("damage", "modifier", "school"),
            unlisted=True,
            local=True,
        ),
        *DETAIL_SLOTS,
    ],
    holes=THING_HOLES
    | {"name": ThingName("school"), "label": ThingName("school", has_lead=False)}
    | {"score": SCORE, "damage": Damage()},
    joints=("thing.joints",),
    missing="name-missing",
)


class FantasiaThings(ThingDialect):
    grammar = THING
    take_off = TakeOffOrder

    def modifiable(self, game: AnyGame, sheet: Sheet | None) -> list[Entry]:
        return entries_of(*PASSING_SCORES)

    def orders(self, reading: Reading, names: Names, **shared: Any) -> list[Order]:
        name = shared["name"]
        if len(reading.terms) == 1 and key(name) in word_set("fantasia-thing.empty-hands"):
            return [SheatheOrder(name=name)]
        # `magia de hielo` and `2d hielo` give the element too.
        for term in reading.all("school", "damage"):
            if "element" in term.values:
                shared["details"].setdefault("element", term["element"])
        is_healer = _told(name) == _HEAL and "damage" in reading and "reach" not in reading
        if is_healer or reading.all("cost", "school") or reading.value("role") == "spell":
            return [_spell(reading, shared)]
        return [_trait(reading, names, shared)]


def _told(name: str) -> str | None:
    """Return the kind of weapon or spell that a name tells by its first word, if any."""
    return codes("fantasia-thing.first-word").get(key(name).split()[0])


def _last_adjective(name: str) -> tuple[str, str | None]:
    """Return a name without the adjective that ends it, and the kind that this may stand for."""
    for text, code in codes("fantasia-thing.adjective").items():
        if key(name).endswith(f" {text}"):
            return name[: -len(text)].strip(), code
    return name, None


def _damage(reading: Reading) -> tuple[int, int]:
    """Return how many dice a line gives, and what is added to them."""
    term = reading.one("damage")
    if term is None:
        return 0, 0
    if any(term.start == effect.end > 0 for effect in reading.all("effect")):
        # In `efecto: estado +veneno 1d`, the dice may be meant for the state.
        raise Refusal("effect-unread", text=reading.text(term))
    notation = f"{term.value}d" if term.code == "counted" else term.value.replace(" ", "")
    count, _, rest = notation.partition("d")
    bonus = rest.removeprefix("6") or "+0"
    is_plain = count.isdigit() and bonus[0] in "+-" and bonus[1:].isdigit()
    if not (is_plain and 1 <= int(count) <= MAX_DAMAGE_DICE):
        raise Refusal("gear-dice", limit=MAX_DAMAGE_DICE)
    return int(count), _bounded(int(bonus))


def _bounded(number: int) -> int:
    if abs(number) > MAX_SCORE:
        raise Refusal("number-too-big", limit=MAX_SCORE)
    return number


def _spell(reading: Reading, shared: dict[str, Any]) -> SpellOrder:
    order, (dice, bonus) = SpellOrder(**shared), _damage(reading)
    if bonus or order.modifiers or reading.all("bonus", "heavy", "reach"):
        raise Refusal("spell-modifiers")
    if count := reading.one("leading-count"):
        span = count.start, name_term(reading).end
        name = reading.line.text(*span)
        fixes = [Fix(reading.line.replacing(*span, quoted(name)), "name", name)]
        raise Refusal("spell-not-counted", text=reading.text(count), fixes=fixes)
    name, (head, adjective) = order.name, _last_adjective(order.name)
    school = reading.value("school") or codes("fantasia-thing.last-word").get(key(name).split()[-1])
    if _told(name) == _HEAL:
        # As a sheet says it: `Sanar cura 3d`.
        name, school = head if adjective == _HEAL else name, _HEAL
    elif school is None and reading.value("role") == "spell":
        school = "harm"
    cost = _bounded(reading.value("cost")) if "cost" in reading else None
    heals = None if school is None else school == _HEAL
    return replace(order, name=name, dice=dice, cost=cost, heals=heals)


def _trait(reading: Reading, names: Names, shared: dict[str, Any]) -> TraitOrder:
    dice, bonus = _damage(reading)
    order = TraitOrder(
        **shared,
        role=_ROLES.get(reading.value("role")),
        dice=dice,
        damage_bonus=bonus,
        reach=Reach(reading.value("reach")) if "reach" in reading else None,
        is_heavy="heavy" in reading,
    )
    if any(term.code == "magic" for term in reading.all("damage")):
        order = replace(order, reach=order.reach or Reach.MAGIC)
    name, reach = name_term(reading), reading.one("reach")
    if reach and reach.span == (name.end, name.end + 1) and not is_settled(reading, name):
        order = replace(order, may_name_another=order.reach is Reach.THROWN)
    kind, _, rest = order.name.partition(" ")
    if key(kind) in word_set("fantasia-thing.any-suit") and is_named_suit(rest):
        order = replace(order, name=rest)
    if term := reading.one("bonus"):
        order = replace(order, modifiers=named_score(reading, SCORE.choices(names)))
        if not order.modifiers:
            raise Refusal("loose-modifier", text=reading.text(term))
    is_new = is_new_name(reading, names)
    if is_new:
        _check_worn(reading, order)
    return _with_reach(reading, order, is_new) if dice else order


def _with_reach(reading: Reading, order: TraitOrder, is_new: bool) -> TraitOrder:
    """Return a weapon's order with the kind that its name tells, if it tells only one."""
    told, (name, kind) = _told(order.name), _last_adjective(order.name)
    order = replace(order, usual_reach=Reach(told) if told and told != _HEAL else None)
    if kind is None or order.reach or not is_new:
        return order
    if kind == told:
        return replace(order, name=name, reach=Reach(kind))
    adjective = order.name[len(name) :].strip()
    if kind == _HEAL:
        raise Refusal("effect-needs-key", text=adjective)
    raise Refusal("kind-or-name", text=adjective, fixes=remedies(reading, "kind-or-name"))


def _check_worn(reading: Reading, order: TraitOrder) -> None:
    """Refuse `Poción pv+10`, which may heal ten once or add ten to the maximum."""
    first = key(order.name).split()[0]
    is_named = first in word_set("fantasia-thing.worn") or is_named_suit(first)
    if is_named or "modifier" not in reading or reading.all("role", "damage", "heavy"):
        return
    if set(order.modifiers) <= spellings("fantasia-thing.maximum").keys():
        raise Refusal("use-or-wear", name=order.name)


THINGS = FantasiaThings()
