"""Read `/ajustar`: `pv -2d tipo: fuego a Elena`, `+3 xp a todos`, `cordura -5 en secreto`."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import names
from bot.core.context import Context
from bot.core.corrections import Correction, Rescale
from bot.core.library import Shelf, find
from bot.core.table import Character
from bot.features.resources.adjustments.play import Adjusted, Adjustment
from bot.features.resources.effects import stacks
from bot.features.resources.effects.affinities import affinity_to
from bot.grammar.grammar import Slot
from bot.grammar.holes import Known
from bot.grammar.reader import read
from bot.grammar.terms import Reading, Term
from bot.grammar.tokens import WORD, Line
from bot.grammar.vocabulary import Names
from bot.grammar.writing import spell_term
from bot.reading.copies import defined_effect
from bot.reading.effects import EFFECT
from bot.reading.rolls import SECRET
from bot.reading.targets import (
    BARE_TARGET,
    SPARED,
    TARGET,
    TARGET_HOLES,
    aimed_at,
    check_unaimed,
    listed,
    target_names,
    targets_of,
)
from bot.reading.thing_names import STATES, known_start
from bot.reading.things import names_for
from bot.text.line import key
from bot.text.names import is_same
from bot.text.words import spellings, word_set
from mechanics.effects import Effect
from mechanics.pools import HEALTH
from mechanics.refusal import Fix, Refusal
from mechanics.states import Scale

ELEMENT, SCALE = Slot("adjustment.element"), Slot("adjustment.scale")
ADJUSTMENT = replace(
    EFFECT,
    name="adjustment",
    holes={**EFFECT.holes, **TARGET_HOLES, "defined": Known(STATES)},
    is_action=True,
).with_slots(
    Slot("effect.maybe-gain", also=("adjustment.maybe-gain",), subject=True, asks=True),
    ELEMENT,
    Slot("adjustment.usual-element", rivals=("element",), unlisted=True, local=True),
    SCALE,
    TARGET,
    *SPARED,
    SECRET,
    Slot("adjustment.not-of-an-adjustment", refused=True),
)
# A bare name is a target where it can be. Otherwise it may be a state's: `estado +lobo`.
_GRAMMARS = replace(ADJUSTMENT, name="adjustment.aimed").with_slots(BARE_TARGET), ADJUSTMENT
# The same, with nothing required.
CORRECTION = replace(
    ADJUSTMENT,
    name="adjustment.correction",
    slots=[
        *(replace(slot, subject=False) for slot in EFFECT.slots),
        Slot("adjustment.amount", opens=True, rivals=("stock", "shift", "unsigned"), yields=True),
        ELEMENT,
        replace(SCALE, also=("correction.scale",)),
    ],
)


def adjustment(ctx: Context, text: str, option: str | None, is_secret: bool = False) -> Adjustment:
    """Return what a line of `/ajustar` orders. `option` lists whom it is for, if it is given."""
    given = ["target", "bare-target"] * bool(option) + ["secret"] * is_secret
    likely = listed(ctx, option) if option else ctx.played_by(ctx.actor)
    vocabularies = names_of(ctx, [each for each in likely if ctx.controls(each)])
    if ctx.is_gm and key(text.partition(" ")[0]) in spellings("characters.groups")["todos"]:
        # Only a line's first word names everyone with no «a»: `todos recuperan 5 pv`.
        vocabularies = {**vocabularies, "bare target": vocabularies["target"]}
    reading = read(text, *_GRAMMARS, names=vocabularies, given=given)
    effect = defined_effect(reading, ctx.game, vocabularies)
    characters = _whom(ctx, reading, option)
    check_stacks(ctx, reading, characters)
    element = reading.value("element") or reading.value("usual-element")
    if effect.shifts and not element:
        _check_element(reading, characters)
    return Adjustment(
        characters=characters,
        effect=effect,
        reason=reading.comment,
        is_secret=is_secret or "secret" in reading,
        scale=Scale(reading.value("scale")) if "scale" in reading else None,
        element=element,
    )


def correction_of(ctx: Context, event: Adjusted, reading: Reading) -> Correction:
    """Return what an adjustment says after a reading of `CORRECTION`."""
    characters = ctx.table.existing_characters(event.subjects)
    if reading.comment and not reading.terms:
        raise Refusal("adjust-what")
    reading = replace(reading, terms=[_with_subject(event, term) for term in reading.terms])
    effect, scale = event.effect, event.scale
    if reading.all(*EFFECT.subjects):
        # A new amount is meant as it is typed.
        effect, scale = defined_effect(reading, ctx.game, names_of(ctx, characters)), None
        check_stacks(ctx, reading, characters)
    if typed := reading.value("scale"):
        scale = None if typed == "x1" else Scale(typed)
    reason, element = reading.comment or event.reason, reading.value("element", event.element)
    return Correction(effect=effect, reason=reason, rescale=Rescale(scale), element=element)


def _with_subject(event: Adjusted, term: Term) -> Term:
    """Return a bare amount as a change of the one pool or stack that an adjustment moved."""
    if term.slot != "amount":
        return term
    if len(event.effect.amounts) != 1:
        raise Refusal("adjust-what")
    slot, hole = ("shift", "pool") if event.effect.shifts else ("stock", "name")
    values = {hole: event.effect.amounts[0].subject} | term.values
    if slot == "stock" and term.code in ("unsigned", "fill"):
        raise Refusal("adjust-how-much")
    if term.code == "unsigned":
        return replace(term, slot="unsigned", code="pool", values=values)
    return replace(term, slot=slot, values=values)


def previewed(ctx: Context, text: str) -> tuple[Effect, str]:
    """Return a line's effect and its reason, whomever it turns out to be for."""
    vocabularies = names_of(ctx, ctx.played_by(ctx.actor))
    reading = read(text, *_GRAMMARS, names=vocabularies)
    return defined_effect(reading, ctx.game, vocabularies), reading.comment


def names_of(ctx: Context, characters: Sequence[Character]) -> Names:
    """Return the vocabularies of an adjustment that is likely to be for these characters."""
    vocabularies = {
        **target_names(ctx),
        **names_for(ctx.game, characters[0].sheet if characters else None),
    }
    if not ctx.is_gm:
        # To a player, as in `pv -3 me muerde el lobo`, an NPC's name only gives the reason.
        own = ctx.played_by(ctx.actor)
        others = [each for each in names.known(ctx) if each.owner and each not in own]
        vocabularies |= target_names(ctx, bare=others)
    return vocabularies


def _whom(ctx: Context, reading: Reading, option: str | None) -> list[Character]:
    """Return those that the line or the option names or, if neither does, the actor's own."""
    named, own = targets_of(ctx, reading, option), ctx.played_by(ctx.actor)
    terms = reading.all("target", "bare-target")
    strangers = [each.name for each in named if not ctx.controls(each)]
    if strangers and terms and own:
        span = [terms[0].span, *([reading.unread] if reading.unread else [])]
        comment = " ".join(reading.line.text(*each) for each in sorted(span))
        fixes = [Fix(reading.line.edited([(each, "") for each in span], comment), "comment")]
        raise Refusal("adjust-own-only", name=own[0].name, names=strangers, fixes=fixes)
    if named:
        return [ctx.controlled_character(each.who) for each in named]
    if not own and ctx.is_gm:
        groups = [names.SCENE, "todos"] if ctx.scene else ["todos"]
        fixes = [aimed_at(reading.line.typed, "a", each) for each in groups]
        raise Refusal("adjust-whom", fixes=fixes)
    # In `pv -2 golpe a la cabeza`, the words that point at something only end a reason.
    start = reading.unread[0] if reading.unread else 0
    if start and reading.line.tokens[start].text in word_set("characters.pointers"):
        others = [c for c in names.known(ctx) if ctx.controls(c) and c not in own]
        check_unaimed(reading, [each.name for each in others or own], "a")
    return [names.own(ctx)]


def check_stacks(ctx: Context, reading: Reading, characters: Sequence[Character]) -> None:
    """Ask about a word that names nothing that is held, sold or paid with, and may be a slip."""
    for term in reading.all("stock"):
        name = term["name"]
        is_held = any(stacks.find(ctx.game, each.sheet, name) for each in characters)
        if is_held or _is_known(ctx, name):
            continue
        # In `-10 gil posada` the reason has run on from the name, and in `-3 caída` it is alone.
        known = known_start(name, names_for(ctx.game, characters[0].sheet))
        words = Line.of(name)
        stack = words.text(0, known) or HEALTH
        meant = spell_term(EFFECT, replace(term, values=term.values | {"name": stack}), {})
        line = reading.line.edited([(term.span, meant)], words.text(known, len(words.tokens)))
        fix = Fix(line, "comment") if known else Fix(line, "with", meant)
        raise Refusal("no-such-stack", text=name, fixes=[fix])


def _is_known(ctx: Context, name: str) -> bool:
    """Say whether a name is that of money, or of a thing of the library."""
    library = ctx.table.library
    if stacks.is_money(name) or find(library, Shelf.THING, name):
        return True
    prices = (each.price for each in library.values() if each.price)
    return any(price.money and is_same(name, price.money) for price in prices)


def _check_element(reading: Reading, characters: Sequence[Character]) -> None:
    """Ask about a word of the reason, as in `pv -2d de fuego`, that would change the damage."""
    line, unread = reading.line, reading.unread or (0, 0)
    labels = [at + 1 for at, token in enumerate(line.tokens[:-1]) if token.text == "["]
    for at in (*range(*unread), *labels):
        word = line.text(at, at + 1)
        if line.tokens[at].kind == WORD and any(affinity_to(c.sheet, word) for c in characters):
            typed = spell_term(ADJUSTMENT, Term("element", "named", {"word": word}), {})
            span = (at - 1, at + 2) if at in labels else unread
            fixes = [
                Fix(line.commenting(*span, typed), "with", typed),
                Fix(line.commenting(*span), "comment"),
            ]
            raise Refusal("element-or-comment", text=word, fixes=fixes)
