"""Read a thing of La Fantasía Final: `Espada cuerpo a cuerpo 2d`, `Piro magia 2d pm3`."""

from collections.abc import Iterator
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
from bot.grammar.vocabulary import Entry, Names
from bot.grammar.words import codes, spellings, word_set
from bot.reading.states import MAX_SCORE
from bot.reading.thing_names import is_settled, quoted
from bot.reading.things import (
    DETAIL_SLOTS,
    MODIFIER,
    NAME_SLOTS,
    THING_HOLES,
    Order,
    ThingDialect,
    adding,
    effect_text,
    entries_of,
    is_new_name,
    name_holes,
    name_term,
    named_score,
    score_fixes,
)
from bot.text.line import key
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
        Slot(
            "fantasia-thing.adjective",
            after="name",
            rivals=("reach", "school"),
            unlisted=True,
            local=True,
        ),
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
        Slot("fantasia-thing.maybe-element", after="damage", asks=True, local=True),
        *DETAIL_SLOTS,
    ],
    holes=THING_HOLES
    | name_holes(begins=("school",), holds=("adjective", "maybe-element"))
    | {"score": SCORE, "damage": Damage(), "element": Words(("fantasia-thing.usual-element",))},
    joints=("thing.joints",),
    missing="name-missing",
)


class FantasiaThings(ThingDialect):
    grammar = THING
    take_off = TakeOffOrder

    def modifiable(self, game: AnyGame, sheet: Sheet | None) -> Iterator[Entry]:
        return entries_of(*PASSING_SCORES)

    def orders(self, reading: Reading, names: Names, **shared: Any) -> list[Order]:
        name = shared["name"]
        if len(reading.terms) == 1 and key(name) in word_set("fantasia-thing.empty-hands"):
            return [SheatheOrder(name=name)]
        if term := reading.one("maybe-element"):
            text = _element_text(reading.line.text(term.end - 1, term.end))
            raise Refusal(
                "element-needs-key", fixes=[Fix(reading.replacing(term, text), "with", text)]
            )
        is_healer = _told(name) == _HEAL and "damage" in reading and "reach" not in reading
        if is_healer or reading.all("cost", "school") or reading.value("role") == "spell":
            return [_spell(reading, shared)]
        return [_trait(reading, names, shared)]

    def fixes(self, reading: Reading, reason: str) -> list[Fix]:
        if reason != "kind-or-name-held":
            remedies = spellings("fantasia-thing.remedies").get(reason, [])
            return [adding(reading, each) for each in remedies]
        name, reach = name_term(reading), reading.all("reach")[0]
        longer = reading.line.text(name.start, reach.end)
        return [
            Fix(reading.replacing(name, quoted(longer)), "name", longer),
            Fix(reading.replacing(name, quoted(name.value)), "with", reading.text(reach)),
        ]


def _told(name: str) -> str | None:
    """Return the kind of weapon or spell that a name tells by its first word, if any."""
    return codes("fantasia-thing.first-word").get(key(name).split()[0])


def _last_adjective(name: str) -> tuple[str, str | None]:
    """Return a name without the adjective that ends it, and the kind that this may stand for."""
    for text, code in codes("fantasia-thing.adjective").items():
        if key(name).endswith(f" {text}"):
            return name[: -len(text)].strip(), code
    return name, None


def _element_text(name: str) -> str:
    return spellings("thing.element")["named"][0].replace("<label>", name)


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
    if (term := reading.one("adjective")) and term.code != _HEAL:
        text = _element_text(reading.line.text(term.end - 1, term.end))
        raise Refusal("element-needs-key", fixes=[Fix(reading.replacing(term, text), "with", text)])
    name, (head, adjective) = order.name, _last_adjective(order.name)
    school = reading.value("school") or reading.value("adjective")
    school = school or codes("fantasia-thing.last-word").get(key(name).split()[-1])
    if _told(name) == _HEAL:
        # As a sheet says it: `Sanar cura 3d`.
        name, school = head if adjective == _HEAL else name, _HEAL
    elif school is None and reading.value("role") == "spell" and adjective != _HEAL:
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
    name, reach = name_term(reading), reading.one("reach")
    if reach and reach.span == (name.end, name.end + 1) and not is_settled(reading, name):
        order = replace(order, may_name_another=order.reach is Reach.THROWN)
    kind, _, rest = order.name.partition(" ")
    if key(kind) in word_set("fantasia-thing.any-suit") and is_named_suit(rest):
        order = replace(order, name=rest)
    if term := reading.one("bonus"):
        modifier = named_score(reading, SCORE.choices(names))
        if not modifier:
            meant = [f"{score}{term.value:+}" for score in ("de", "dm", "at")]
            fixes = [Fix(reading.replacing(term, each), "with", each) for each in meant]
            if reading.line.is_glued(term.start):
                fixes = score_fixes(reading, term, SCORE.choices(names)) or fixes
            raise Refusal("loose-modifier", text=reading.text(term), fixes=fixes)
        order = replace(order, modifiers=modifier)
    if is_new_name(reading, names):
        _check_worn(reading, order)
    if dice or "adjective" in reading:
        return _with_reach(reading, order, is_new_name(reading, names))
    return order


def _with_reach(reading: Reading, order: TraitOrder, is_new: bool) -> TraitOrder:
    """Return a weapon's order with the kind that its name or an adjective tells, if one does."""
    told = _told(order.name)
    order = replace(order, usual_reach=Reach(told) if told and told != _HEAL else None)
    name, kind = _last_adjective(order.name) if is_new and not order.reach else (order.name, None)
    if term := reading.one("adjective"):
        name, kind = order.name, term.code
    if kind is None:
        return order
    if kind == told or (term and kind == Reach.MAGIC):
        return replace(order, name=name, reach=Reach(kind))
    if kind == _HEAL:
        damage = reading.all("damage")[:1]
        text = effect_text(f"pv +{reading.text(damage[0]) if damage else 1}")
        changes = [(name_term(reading).span, name), *((t.span, "") for t in [term] if t)]
        fixes = [reading.line.edited([*changes, (t.span, text)]) for t in damage]
        raise Refusal("effect-needs-key", fixes=[Fix(each, "with", text) for each in fixes])
    weapon = spellings("fantasia-thing.reach")[kind][0]
    if term:
        meant = [_element_text(reading.line.text(term.end - 1, term.end)), weapon]
        raise Refusal("fiery", fixes=[Fix(reading.replacing(term, m), "with", m) for m in meant])
    usual = spellings("fantasia-thing.reach")[order.usual_reach or Reach.MELEE][0]
    fixes = [adding(reading, usual), adding(reading, weapon, name)]
    if kind == Reach.FIREARM and "element" not in reading:
        fixes.insert(1, adding(reading, f"{usual} {_element_text(order.name.split()[-1])}"))
    raise Refusal("kind-or-name", text=order.name[len(name) :].strip(), fixes=fixes)


def _check_worn(reading: Reading, order: TraitOrder) -> None:
    """Ask about `Poción pv+10`, which may heal ten once or add ten to the maximum."""
    first = key(order.name).split()[0]
    is_named = first in word_set("fantasia-thing.worn") or is_named_suit(first)
    terms = reading.all("modifier")
    if is_named or not terms or reading.all("role", "damage", "heavy"):
        return
    if set(order.modifiers) <= spellings("fantasia-thing.maximum").keys():
        line, worn = reading.line, spellings("fantasia-thing.role")["item"][-1]
        start, used = reading.terms[0].start, effect_text("").strip()
        fixes = [
            Fix(line.replacing(terms[0].start, terms[0].start, used), "with", used),
            Fix(line.replacing(start, start, worn), "with", worn),
        ]
        raise Refusal("use-or-wear", name=order.name, fixes=fixes)


THINGS = FantasiaThings()
