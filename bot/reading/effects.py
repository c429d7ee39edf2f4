"""Read and write an effect: `pv +2d, estado -veneno, gil -50`."""

from dataclasses import replace
from typing import Any

from bot.core.games import AnyGame
from bot.core.library import Shelf
from bot.core.library_copies import with_library_states
from bot.grammar.grammar import JOINT, SECRET, TARGETS, Grammar, Slot, Source
from bot.grammar.holes import Found, Known, Nested, OneToken, Words
from bot.grammar.spelling import near_spellings
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import WORD
from bot.grammar.vocabulary import Names
from bot.grammar.writing import spell, spell_term
from bot.reading.amounts import AMOUNT_HOLES, OWN_POOLS, POOL, amount_term, notation_of
from bot.reading.asking import ask_about
from bot.reading.near_entries import check_library_slip, check_slip
from bot.reading.states import STATE, STATE_NAME, state_of, state_terms
from bot.reading.thing_names import STACKS, STATES, Name, quoted
from bot.text.line import key
from bot.text.names import checked_name, state_key
from bot.text.words import codes, word_set
from mechanics.effects import Amount, Effect, Restock, Shift
from mechanics.pools import HEALTH
from mechanics.refusal import Fix, Refusal
from mechanics.sums import Sum
from mechanics.things import MAX_COUNT

MAX_CHANGES = 8
# As it is written out, so that a sheet's card and its file can hold one for each of its things.
MAX_EFFECT_LENGTH = 250
# A shorter word for a pool is one slip away from too many things.
_SHORTEST_POOL = 4

_UNSIGNED_STATES = ("unsigned-state", "after-lift", "after-gain")


class LoneWord(OneToken):
    """A word that means nothing else, and that nothing follows but whom the line is for."""

    def read(self, source: Source, at: int) -> Found:
        line, end = source.line, at + 1
        if any(Known(each).read(source, at) for each in (STACKS, STATES)):
            return ()
        if {term.slot for term in source.forms_at(at)} - {JOINT}:
            return ()
        if end < len(line.tokens) and line.tokens[end].text not in word_set("common.separators"):
            following = {term.slot for term in source.forms_at(end)}
            if following.isdisjoint([*TARGETS, SECRET]):
                return ()
        return super().read(source, at)


EFFECT = Grammar(
    "effect",
    [
        Slot("effect.stock", subject=True, many=True),
        Slot("effect.shift", subject=True, many=True),
        Slot("effect.lift", subject=True, many=True),
        Slot("effect.gain", subject=True, many=True),
        Slot("effect.unsigned", subject=True, unlisted=True, yields=True),
        Slot("effect.unsigned-state", many=True, unlisted=True, yields=1),
        Slot("effect.maybe-state", name="after-lift", after="lift", unlisted=True, local=True),
        Slot("effect.maybe-state", name="after-gain", after="gain", unlisted=True, local=True),
        Slot("effect.unfinished", refused=True),
        Slot("effect.bare-pool", refused=True, local=True),
    ],
    holes=AMOUNT_HOLES
    | {
        "state": Nested(STATE),
        "name": STATE_NAME,
        "second": POOL,
        "reserve": Known(OWN_POOLS),
        "known_state": Known(STATES),
        "lone": LoneWord(WORD),
        "stack": Name(STACKS),
        "earned": Words(("effect.earned",)),
    },
    joints=("common.pauses", "effect.joints"),
    between=", ",
    missing="adjust-what",
)


def effect_of(reading: Reading, health_pool: str = HEALTH) -> Effect:
    """Return the effect that a reading of `EFFECT`, or of a grammar with its slots, describes.

    Damage and healing that name no pool are of `health_pool`.
    """
    if term := reading.one("unsigned"):
        # `pv 10/13` is how a sheet shows what is left, and is refused as such.
        notation_of(replace(term, code="target"))
        directions = [Term("shift", code, term.values) for code in ("loss", "gain", "target")]
        meant = [spell_term(EFFECT, each, {}) for each in directions]
        raise ask_about(reading, term, "adjust-direction", meant, or_comment=False)
    if unsigned := reading.all(*_UNSIGNED_STATES):
        raise _ask_about_state(reading, unsigned[0])
    if len(reading.all(*EFFECT.subjects)) > MAX_CHANGES:
        raise Refusal("effect-limit", limit=MAX_CHANGES)

    for term in reading.all("gain"):
        _check_damage_is_the_states(term.value)
    states = [state_of(term.value, term.code == "secret") for term in reading.all("gain")]
    shifts = [shift for term in reading.all("shift") for shift in _shifts_of(term, health_pool)]
    effect = Effect(
        shifts=tuple(shifts),
        restocks=tuple(map(_restock_of, reading.all("stock"))),
        lifts={state_key(term.value): checked_name(term.value) for term in reading.all("lift")},
        gains={state_key(state.name): state for state in states},
    )
    if len({each.subject for each in effect.amounts}) < len(effect.amounts):
        raise Refusal("adjust-twice")
    return effect


def _check_damage_is_the_states(state: Reading) -> None:
    """Ask about `estado +herido daño -3`, whose end may as well be damage that is taken once."""
    last = state.terms[-1]
    if last.slot == "damage" and last.code == "signed" and last.value < 0:
        text = state.text(last)
        if text.endswith(f" {last.value}"):
            meant = [f", {text}", spell_term(STATE, last, {})]
            raise ask_about(state, last, "damage-taken-or-dealt", meant, or_comment=False)


def _ask_about_state(reading: Reading, term: Term) -> Refusal:
    """Return the question about the last word of `estado -veneno, ceguera`."""
    before = [each.slot for each in reading.all("lift", "gain") if each.end <= term.start]
    if before[-1:] == ["lift"]:
        meant = Term("lift", "state", {"name": term.value})
    else:
        name = Term("name", "new", {"name": term.value})
        meant = Term("gain", "state", {"state": Reading([name])})

    text = spell_term(EFFECT, meant, {})
    fixes = [Fix(reading.replacing(term, f", {text}"), "with", text)]
    if reading.grammar == EFFECT.name:
        # After a thing's effect, it may be the next thing of a list.
        fixes.append(Fix(reading.replacing(term, f", {quoted(term.value)}"), "name", term.value))
    fixes.append(Fix(reading.line.commenting(*term.span), "comment"))
    return Refusal("state-needs-sign", text=term.value, fixes=fixes)


def _shifts_of(term: Term, health_pool: str) -> list[Shift]:
    if term.code == "fill-both":
        return [Shift(reserve=pool, amount=None, is_target=True) for pool in term.values.values()]
    # `sufro 3 de daño` names no pool.
    pool = term.values.get("pool") or term.values.get("earned", health_pool)
    amount = None if term.code == "fill" else Sum(notation=notation_of(term))
    return [Shift(reserve=pool, amount=amount, is_target=term.code in ("target", "fill"))]


def _restock_of(term: Term) -> Restock:
    amount = Sum(notation=notation_of(term, MAX_COUNT))
    return Restock(name=checked_name(term["stack"]), amount=amount, is_target=term.code == "target")


def defined_effect(reading: Reading, game: AnyGame, names: Names) -> Effect:
    """Return the effect that a reading describes, with what the library says of its states."""
    _check_no_score_is_added(reading, names)
    bare_names = [term.value.terms[0] for term in reading.all("gain") if len(term.value.terms) == 1]
    for term in bare_names + reading.all("lift"):
        if key(term.value) not in [key(name) for name, _ in names[STATES].entries]:
            check_library_slip(reading, term, game.library, Shelf.STATE)
    for term in reading.all("stock"):
        # `vdia +3` would give three of a thing of that name.
        if not any(key(name) == key(term["stack"]) for name, _ in names[STACKS].entries):
            pools = [each for each in codes("effect.pools") if len(each) >= _SHORTEST_POOL]
            check_slip(reading, term, term["stack"], near_spellings(key(term["stack"]), pools))

    effect = with_library_states(effect_of(reading, game.blank.health_pool or HEALTH), game)
    if any(state.is_secret and slot in game.labels for slot, state in effect.gains.items()):
        raise Refusal("state-shows")
    length = len(spell(EFFECT, effect_terms(effect), names))
    if length > MAX_EFFECT_LENGTH:
        raise Refusal("line-too-long", limit=MAX_EFFECT_LENGTH, length=length)
    return effect


def _check_no_score_is_added(reading: Reading, names: Names) -> None:
    """Refuse `vida +1d8 + SAB`, whose last part would be a state called «SAB»."""
    amount_ends = {term.end for term in reading.all("shift", "stock")}
    for term in reading.all("gain"):
        if term.start in amount_ends and reading.text(term).startswith("+"):
            name = term.value.value("name")
            if any(key(text) == key(name) for text, _ in names["modifiable"].entries):
                raise Refusal("effect-adds-score", text=name)


def with_health_named(reading: Reading, game: AnyGame) -> Reading:
    """Return a reading in which `2d de daño` names its pool, however deep its effect is nested.

    Terms that are stored must mean the same when another pool has become a table's health.
    """

    def named(value: Any) -> Any:
        if isinstance(value, list):
            return [named(each) for each in value]
        return with_health_named(value, game) if isinstance(value, Reading) else value

    terms = []
    for term in reading.terms:
        values = {hole: named(value) for hole, value in term.values.items()}
        if term.slot == "shift" and values.keys() == {"amount"}:
            values["pool"] = game.blank.health_pool or HEALTH
        terms.append(replace(term, values=values))
    return replace(reading, terms=terms)


def effect_terms(effect: Effect) -> list[Term]:
    """Return the terms that read as an effect."""
    terms = [_change_term("stock", each, stack=each.name) for each in effect.restocks]
    terms += [_change_term("shift", each, pool=each.reserve) for each in effect.shifts]
    terms += [Term("lift", "state", {"name": name}) for name in effect.lifts.values()]
    for state in effect.gains.values():
        code = "secret" if state.is_secret else "state"
        terms.append(Term("gain", code, {"state": Reading(state_terms(state))}))
    return terms


def _change_term(slot: str, change: Amount, **subject: str) -> Term:
    if change.amount is None:
        return Term(slot, "fill", subject)
    term = amount_term(slot, change.amount.notation, **subject)
    return replace(term, code="target") if change.is_target else term
