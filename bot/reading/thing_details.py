"""Read and write what a thing of any game may have: `tipo: fuego usos: 1 por día drena`."""

from dataclasses import replace
from functools import cache

from bot.core.games import AnyGame
from bot.grammar.grammar import Grammar
from bot.grammar.terms import Reading, Term
from bot.grammar.vocabulary import Names
from bot.reading.effects import defined_effect, effect_terms
from bot.reading.thing_names import is_settled, quoted
from bot.text.names import checked_name
from bot.text.words import word_set
from mechanics.pools import Period
from mechanics.refusal import Fix, Refusal
from mechanics.things import AFFINITIES, MAX_USES, Thing, Uses

# The slots that fill the field of their name, in any game's things.
_DETAILS = ("element", "ammo", "against", "uses", "drains", *AFFINITIES, "effect")


def details_of(reading: Reading, game: AnyGame, names: Names) -> dict[str, object]:
    """Return the fields of a `Thing` that a reading gives: `{"drains": True}` for `Beso drena`."""
    _check_one_element(reading)
    check_affinities(reading)
    return {term.slot: _detail_of(term, game, names) for term in reading.all(*_DETAILS)}


def _check_one_element(reading: Reading) -> None:
    """Ask about `tipo: ácido y rayo`, which would be a type that nobody resists."""
    line = reading.line
    for term in reading.all("element"):
        for at in range(*term.span):
            if line.tokens[at].text in word_set("thing.joiners") and not is_settled(reading, term):
                fix = Fix(line.commenting(at, term.end), "with", line.text(term.start, at))
                raise Refusal("one-element", text=term.value, fixes=[fix])


def check_affinities(reading: Reading, before_thing: str = ";") -> None:
    """Ask about `resiste: fuego, Cuerda`, and refuse an affinity that seems to be a state's.

    `before_thing` is what would end the list of types, and begin a thing.
    """
    line, effect = reading.line, reading.one("effect")
    for term in reading.all(*AFFINITIES):
        if is_settled(reading, term):
            continue
        if effect and effect.end == term.start and any("gain" in each for each in effect.parts()):
            raise Refusal("affinity-of-sheets", text=reading.text(term))

        first, *others = term.values.get("types", [""])
        name = next((each for each in others if each[0].isupper()), None)
        if name and first.islower():
            at = next(at for at in range(*term.span) if line.text(at, term.end).startswith(name))
            as_type = reading.replacing(term, reading.text(term).replace(name, quoted(name)))
            fixes = [
                Fix(line.replacing(at - 1, at, before_thing), "two-things"),
                Fix(as_type, "damage-type"),
            ]
            raise Refusal("damage-type-or-thing", text=name, fixes=fixes)


def _detail_of(term: Term, game: AnyGame, names: Names) -> object:
    """Return the value of a detail such as `tipo:` or `efecto:`, which is None for «ninguno»."""
    if term.code == "none":
        return None
    if term.slot == "drains":
        return True
    if term.slot == "uses":
        if not 1 <= term.value <= MAX_USES:
            raise Refusal("uses-limit", limit=MAX_USES)
        return Uses(term.value, Period(term.code))
    if term.slot in AFFINITIES:
        return tuple(dict.fromkeys(map(checked_name, term.value)))
    if term.slot != "effect":
        return checked_name(term.value)
    # An effect is shown whenever its thing is used, so its dice carry no free text.
    for change in term.value.every_term():
        if "[" in change.values.get("amount", ""):
            raise Refusal("effect-unread", text=change["amount"])
    return defined_effect(term.value, game, names)


def detail_terms(thing: Thing) -> list[Term]:
    """Return the terms that read as what a thing of any game may have, but for its count."""
    terms = []
    for slot, label in ("element", thing.element), ("ammo", thing.ammo):
        if label:
            terms.append(Term(slot, "named", {"label": label}))
    if thing.against:
        terms.append(Term("against", "named", {"defence": thing.against}))
    if thing.uses:
        terms.append(Term("uses", thing.uses.period.value, {"count": thing.uses.limit}))
    if thing.drains:
        terms.append(Term("drains", "yes"))
    for slot, scale in AFFINITIES.items():
        if types := thing.types_scaled_by(scale):
            terms.append(Term(slot, "listed", {"types": types}))
    if thing.effect:
        terms.append(Term("effect", "own", {"effect": Reading(effect_terms(thing.effect))}))
    return terms


@cache
def without_affinities(grammar: Grammar) -> Grammar:
    """Return a thing's grammar as a sheet's line has it, where `resiste:` is the sheet's own."""
    return replace(grammar, slots=[slot for slot in grammar.slots if slot.name not in AFFINITIES])
