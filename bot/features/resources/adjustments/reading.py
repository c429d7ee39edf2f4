"""Read `/ajustar`: `pv -2d tipo: fuego a Elena`, `+3 xp a todos`, `cordura -5 en secreto`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core import names
from bot.core.context import Context
from bot.core.corrections import Correction, Rescale
from bot.core.purse import find_own_holder, is_purse_name
from bot.core.table import Character
from bot.features.resources.adjustments.play import Adjusted, Adjustment
from bot.features.resources.effects.affinities import affinities_of
from bot.grammar.grammar import Slot
from bot.grammar.holes import Known, Words
from bot.grammar.reader import best_match, reading_of
from bot.grammar.terms import Reading, Term
from bot.grammar.vocabulary import Entry, Names, Vocabulary, stem
from bot.grammar.writing import spell_term
from bot.reading.asking import ask_about
from bot.reading.effects import EFFECT, defined_effect
from bot.reading.rolls import SECRET
from bot.reading.targets import (
    BARE_TARGET,
    SPARED,
    TARGET,
    TARGET_HOLES,
    bare_target_names,
    check_unaimed,
    fix_with_target,
    target_names,
    targets_of,
)
from bot.reading.thing_names import STACKS
from bot.reading.things import names_for
from bot.text.line import key
from bot.text.words import word_set
from mechanics.effects import Effect
from mechanics.refusal import Fix, Refusal
from mechanics.states import Scale

ELEMENT = Slot("adjustment.element")
# Its words may be part of a state's name: `estado +visión doble`.
SCALE = Slot("adjustment.scale", local=True)
ADJUSTMENT = replace(
    EFFECT,
    name="adjustment",
    holes={
        **EFFECT.holes,
        **TARGET_HOLES,
        # Only what is held, sold or paid with is adjusted: a new thing is for `/equipo poner`.
        "stack": Known(STACKS),
        "element": Words(("effect.elements",)),
    },
    is_action=True,
).with_slots(
    ELEMENT,
    Slot("adjustment.usual-element", rivals=("element",), unlisted=True, local=True),
    SCALE,
    TARGET,
    *SPARED,
    SECRET,
    Slot("adjustment.not-of-an-adjustment", refused=True),
)
# A bare name is a target where it can be. Otherwise it may be a state's: `estado +lobo`.
GRAMMARS = replace(ADJUSTMENT, name="adjustment.aimed").with_slots(BARE_TARGET), ADJUSTMENT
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
    given = ["secret"] if is_secret else []
    if option:
        given += ["target", "bare-target"]
    effect, reading = read_effect(ctx, text, given)
    if is_purse_name(ctx, option):
        if effect != Effect(restocks=effect.restocks):
            raise Refusal("purse-holds-things")
        if is_secret or "secret" in reading:
            raise Refusal("purse-not-secret")
        characters = [find_own_holder(ctx, option)]
    else:
        characters = _characters_of(ctx, reading, option)
    if effect.shifts and not reading.all("element", "usual-element"):
        _check_element_in_reason(reading, characters)
    return order_of(effect, reading, characters, is_secret)


def order_of(
    effect: Effect, reading: Reading, characters: list[Character], is_secret: bool = False
) -> Adjustment:
    """Return what a line that has been read orders for some characters."""
    return Adjustment(
        effect=effect,
        characters=characters,
        reason=reading.comment,
        is_secret=is_secret or "secret" in reading,
        scale=Scale(reading.value("scale")) if "scale" in reading else None,
        element=reading.value("element") or reading.value("usual-element"),
    )


def _check_element_in_reason(reading: Reading, characters: Sequence[Character]) -> None:
    """Ask about `pv -5 por el fuego` if someone would take more or less damage from that type."""
    if reading.unread is None:
        return
    line, (start, end) = reading.line, reading.unread
    elements = Vocabulary.of(key(each.name) for c in characters for each in affinities_of(c.sheet))
    if found := elements.search(line.tokens[start:end]):
        typed = spell_term(ADJUSTMENT, Term("element", "named", {"word": found[0]}), {})
        fixes = [
            Fix(line.commenting(start, end, typed), "with", typed),
            Fix(line.commenting(start, end), "comment"),
        ]
        raise Refusal("element-or-comment", text=found[0], fixes=fixes)


def previewed(ctx: Context, text: str) -> tuple[Effect, str]:
    """Return a line's effect and its reason, whomever it turns out to be for."""
    effect, reading = read_effect(ctx, text)
    return effect, reading.comment


def read_effect(ctx: Context, text: str, given: Sequence[str] = ()) -> tuple[Effect, Reading]:
    """Return a line's effect and its reading. `given` are the slots that options fill."""
    vocabularies = names_of(ctx, ctx.played_by(ctx.actor))
    match = best_match(text, *GRAMMARS, names=vocabularies)
    try:
        reading = reading_of(match, given)
    except Refusal as refusal:
        if match.terms:
            raise
        # In `cuerda -1`, what matters is that nothing known is named.
        raise Refusal("adjust-what", fixes=refusal.fixes) from None
    return defined_effect(reading, ctx.game, vocabularies), reading


def names_of(ctx: Context, likely: Sequence[Character]) -> Names:
    """Return the vocabularies of an adjustment, with what is on each sheet that the actor runs."""
    known = names.known_characters(ctx)
    sheets = [each.sheet for each in (*likely, *known) if ctx.controls(each)]
    vocabularies = {**target_names(ctx), **names_for(ctx.game, *sheets)}
    stacks = vocabularies[STACKS]

    def stack_entries() -> Iterator[Entry]:
        yield from stacks.entries
        # A «bomba casera» is also counted as «bomba», which is its type.
        held = [each for sheet in sheets for each in ctx.game.belongings(sheet)]
        aliases = [alias for each in held for alias in each.aliases]
        taken = {stem(key(name)) for name, _ in stacks.entries}
        yield from ((alias, alias) for alias in aliases if stem(alias) not in taken)

    vocabularies[STACKS] = Vocabulary(stack_entries)
    if ctx.is_gm:
        # She may name a group with no «a» too: `todos recuperan 5 pv`.
        return vocabularies | {"bare target": vocabularies["target"]}
    # To a player, as in `pv -3 me muerde el lobo`, an NPC's name only gives the reason.
    others = [each for each in known if each.owner and not ctx.controls(each)]
    return {**vocabularies, **bare_target_names(ctx, others)}


def _characters_of(ctx: Context, reading: Reading, option: str | None) -> list[Character]:
    """Return those that the line or the option names or, if neither does, the actor's own."""
    named = targets_of(ctx, reading, option)
    own = ctx.played_by(ctx.actor)
    strangers = [each.name for each in named if not ctx.controls(each)]
    if strangers and own and (terms := reading.all("target", "bare-target")):
        raise ask_about(reading, terms[0], "adjust-own-only", name=own[0].name, names=strangers)
    if named:
        return [ctx.controlled_character(each.who) for each in named]

    if ctx.is_gm and not own:
        groups = [names.SCENE, names.EVERYONE] if ctx.scene else [names.EVERYONE]
        fixes = [fix_with_target(reading.line.typed, "a", group) for group in groups]
        raise Refusal("adjust-whom", fixes=fixes)
    # `pv -8 al jefe` is meant for someone, but `pv -2 golpe a la cabeza` only gives a reason.
    if reading.comment.partition(" ")[0] in word_set("characters.pointers"):
        check_unaimed(reading, [each.name for each in own], "a")
    return [names.find_own(ctx)]


def correction_of(ctx: Context, event: Adjusted, reading: Reading) -> Correction:
    """Return what an adjustment says after a reading of `CORRECTION`."""
    if reading.comment and not reading.terms:
        raise Refusal("adjust-what")
    reading = replace(reading, terms=[_with_subject(event, term) for term in reading.terms])

    effect, scale = event.effect, event.scale
    if reading.all(*EFFECT.subjects):
        vocabularies = names_of(ctx, ctx.table.existing_characters(event.subjects))
        effect = defined_effect(reading, ctx.game, vocabularies)
        # A new amount is meant as it is typed.
        scale = None
    if typed := reading.value("scale"):
        scale = None if typed == "x1" else Scale(typed)
    return Correction(
        effect=effect,
        reason=reading.comment or event.reason,
        rescale=Rescale(scale),
        element=reading.value("element", event.element),
    )


def _with_subject(event: Adjusted, term: Term) -> Term:
    """Return a bare amount as a change of the one pool or stack that an adjustment moved."""
    if term.slot != "amount":
        return term
    if len(event.effect.amounts) != 1:
        raise Refusal("adjust-what")
    subject = event.effect.amounts[0].subject
    if event.effect.shifts:
        slot = "unsigned" if term.code == "unsigned" else "shift"
        return replace(term, slot=slot, values={"pool": subject} | term.values)
    if term.code in ("unsigned", "fill"):
        raise Refusal("adjust-how-much")
    return replace(term, slot="stock", values={"stack": subject} | term.values)
