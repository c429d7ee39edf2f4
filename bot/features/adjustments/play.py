"""An effect that is applied by hand."""

import re
from dataclasses import replace
from typing import Self

from bot.core import copies, names
from bot.core.context import Attempt, Context, Correction, Result
from bot.core.events import Event, Secrecy
from bot.core.library import Library, Shelf, find
from bot.core.mentions import DESCRIBED, mention
from bot.core.secrets import secrecy_about
from bot.core.stored import Sheet
from bot.core.table import Character
from bot.core.view import View
from bot.features.effects import stacks
from bot.features.effects.affinities import affinity, is_immune
from bot.features.effects.play import Felt, land
from bot.text.corrections import without_said_scale, without_scale
from bot.text.effects import as_health, how_much, read_effect
from bot.text.gear import gist, is_same
from bot.text.line import Line, key
from bot.text.modifiers import check_elements, keeping, split_element
from bot.text.options import check_unsecret, with_option
from bot.text.spanish import MONEY
from mechanics.effects import Effect
from mechanics.harm import Harm
from mechanics.pools import Reserve
from mechanics.refusal import Refusal, mending
from mechanics.states import Scale

_NAMED = 5
# The pools that no roll, button or fight shows.
_UNSEEN = (Reserve.SANITY, Reserve.EXPERIENCE)
_ALSO = re.compile(r"(?<=[0-9d])(?:,| y) ([a-z]+)$")
_SHARED = re.compile(r"\b(?:repartir|dividir|entre (?:tod[ao]s|[0-9]))")


class Adjusted(Event, kind="adjusted"):
    shares = "felt"
    felt: tuple[Felt, ...]
    # With its dice thrown.
    effect: Effect
    reason: str = ""
    scale: Scale | None = None
    element: str | None = None

    @property
    def totals(self) -> tuple[str, ...]:
        pools = [each.subject for each in self.effect.shifts]
        return *pools, *(key(stock.name) for felt in self.felt for stock in felt.stocks)

    def seen(self, view: View) -> Self:
        if view.secrecy is Secrecy.CONFIDED:
            return self.narrowed(view.runs)
        if view.is_full:
            return replace(self, felt=tuple(each.seen(view) for each in self.felt))
        known = [each.seen(view) for each in self.felt if view.knows_of(each.who)]
        felt = [
            replace(f, barred=(), taken=None, gained=tuple(s.bare for s in f.gained)) for f in known
        ]
        gains = {slot: state.bare for slot, state in self.effect.gains.items()}
        return replace(
            self,
            felt=tuple(felt),
            effect=Effect(gains=gains, lifts=self.effect.lifts),
            reason="" if self.effect.amounts else self.reason,
            scale=None,
            element=None,
        )

    def again(self, ctx: Attempt, correction: Correction) -> Result:
        characters = correction.whom(ctx.table, self.subjects)
        # A new amount is meant as it is typed.
        line, element = split_element(correction.line)
        line, scale = without_scale(line, None if line.body else self.scale)
        effect, reason = self.effect, ""
        if line.body:
            is_amount = not line.body[0].isalpha() or line.body.startswith("max")
            if is_amount and len(effect.amounts) == 1:
                line = Line.read(f"{effect.amounts[0].subject} {line.typed}")
            effect, reason = read(ctx, line, characters)
        is_secret = ctx.action.secrecy is Secrecy.CONFIDED
        return _adjusted(
            ctx,
            characters,
            effect,
            reason or self.reason,
            is_secret,
            scale,
            element or self.element,
        )


def read(ctx: Context, line: Line, characters: list[Character]) -> tuple[Effect, str]:
    game = ctx.game
    effect, reason = read_effect(line, game.modifiable(characters[0].sheet if characters else None))
    return copies.with_states(game, effect, line), reason


def adjust(ctx: Attempt, text: str, targets: str | None, is_secret: bool = False) -> Result:
    if not is_secret:
        check_unsecret(text, "secreto")
    line = Line.read(text)
    if targets is None:
        _check_whose(ctx, line)
    characters = [names.own(ctx)] if targets is None else names.several(ctx, targets)
    _check_reason(ctx, line, characters)
    line, element = split_element(line)
    line, scale = without_said_scale(line)
    with mending(keeping(element)):
        effect, reason = read(ctx, line, characters)
    if effect.needs_gm or effect.gains or effect.lifts:
        ctx.require_gm()
    characters = [ctx.controlled(each.who) for each in characters]
    elements = {gist(each.name) for c in characters for each in c.sheet.affinities.values()}
    if effect.shifts and elements and not element:
        check_elements(line, elements, [(0, len(line.body))])
    return _adjusted(ctx, characters, effect, reason, is_secret, scale, element)


def _check_reason(ctx: Attempt, line: Line, characters: list[Character]) -> None:
    """Words that would pass for the reason, but ask for more: `a repartir`, `y veneno`."""
    if characters[1:] and _SHARED.search(line.body):
        raise Refusal("adjust-shared")
    if (also := _ALSO.search(line.body)) and find(ctx.table.library, Shelf.STATE, also[1]):
        start, end = also.span(1)
        fixes = [line.swap(start, start, "estado +"), line.commenting(also.start(), end)]
        raise Refusal("state-or-reason", text=line.typed[start:end], fixes=fixes)


def _check_whose(ctx: Attempt, line: Line) -> None:
    """With no «a», an adjustment is one's own, which a name in its line puts in doubt."""
    own = ctx.active
    others = [each for each in names.known(ctx) if each is not own]
    try:
        named = names.in_line(ctx, line, others) or mention(line, [], "todos")
    except Refusal as slip:
        if ctx.is_gm or own is None:
            raise
        facts = {"name": own.name, "names": slip.facts["likely"], "option": "a"}
        raise Refusal("adjust-own-only", fixes=slip.fixes, **facts) from None
    players = [each for each in others if each.owner]
    if named and (named.is_pointed or ctx.is_gm or names.in_line(ctx, line, players)):
        question = named.question(line, "a")
        if ctx.is_gm or mention(line, filter(ctx.controls, others)) or own is None:
            raise question
        raise Refusal("adjust-own-only", name=own.name, fixes=question.fixes, **question.facts)
    # In `pv -2 golpe a la cabeza`, it is only the end of a reason.
    found = DESCRIBED.search(line.body)
    if own and found and re.search(r"(?:[0-9]d?|\bpv|vida|dano) $", line.body[: found.start()]):
        facts = {"name": own.name, "names": line.typed[slice(*found.span(1))], "option": "a"}
        raise Refusal("adjust-own-only", fixes=[line.commenting(*found.span())], **facts)
    if own is None and ctx.is_gm:
        groups = [names.SCENE, "todos"] if ctx.scene else ["todos"]
        raise Refusal(
            "adjust-whom",
            fixes=[with_option(line.typed, "a", each) for each in groups],
        )


def _adjusted(
    ctx: Attempt,
    characters: list[Character],
    effect: Effect,
    reason: str,
    is_secret: bool,
    scale: Scale | None,
    element: str | None,
) -> Result:
    is_secret = is_secret or any(_moves_secret_thing(ctx, effect, each) for each in characters)
    _check_pools(effect, characters[0].sheet, reason)
    _check_stacks(ctx, effect, characters)
    is_scaled = any(s.reserve is Reserve.HEALTH and not s.is_target for s in effect.shifts)
    if (scale or element) and not is_scaled:
        raise Refusal("nothing-to-scale")
    shows = any(each.reserve not in _UNSEEN for each in effect.shifts)
    if is_secret and (shows or effect.gains or effect.lifts):
        raise Refusal("adjust-shows")
    table, thrown, felts = ctx.table, effect.thrown(ctx.dice), []
    harm = Harm(effect=thrown, scale=scale, element=element, moves_health=False)
    for character in characters:
        before = table.characters[character.id].sheet
        table, felt = land(table, character.id, harm, None, affinity(before, harm))
        new = [
            s.name for s in felt.stocks if is_secret and not s.before and key(s.name) not in MONEY
        ]
        if new and character.owner:
            table = table.with_characters(table.characters[character.id].hiding(*new))
        if effect.amounts or table.characters[character.id].sheet != before:
            felts.append(felt)
    if not felts:
        raise _idle_refusal(effect, characters)
    event = Adjusted(felt=tuple(felts), effect=thrown, reason=reason, scale=scale, element=element)
    usual = secrecy_about(*table.still_here(event.subjects))
    return Result(table, event, Secrecy.CONFIDED if is_secret else usual)


def _moves_secret_thing(ctx: Attempt, effect: Effect, character: Character) -> bool:
    held = [stacks.find(ctx.game, character.sheet, each.name) for each in effect.restocks]
    return character.hides(*(each.name for each in held if each))


def _check_pools(effect: Effect, sheet: Sheet, reason: str) -> None:
    effect.check_for(sheet)
    for shift in effect.shifts:
        if shift.reserve is Reserve.SANITY and not shift.is_loss and not reason:
            raise Refusal("sanity-needs-reason")


def _check_stacks(ctx: Attempt, effect: Effect, characters: list[Character]) -> None:
    """A word that names no stack may be a slip, and a price is paid whole or not at all."""
    for order in effect.restocks:
        held = [stacks.find(ctx.game, each.sheet, order.name) for each in characters]
        if not (any(held) or _is_in_library(ctx.table.library, order.name)):
            first, _, reason = order.name.partition(" ")
            # In `-10 gil posada`, the reason has run on from the name.
            is_held = reason and stacks.find(ctx.game, characters[0].sheet, first)
            fixes = [f"{first} {how_much(order)} {reason}"] if is_held else as_health(order)
            fixes = [] if key(order.name) in MONEY else fixes
            raise Refusal("no-such-stack", text=order.name, fixes=fixes)
        price = -order.fixed_points if order.is_loss else 0
        for character, stack in zip(characters, held, strict=True):
            if (count := stack.thing.count if stack else 0) < price:
                raise stacks.short(character, order.name, count)


def _is_in_library(library: Library, name: str) -> bool:
    """As a thing, or as the money of a price."""
    moneys = (each.price.money for each in library.values() if each.price and each.price.money)
    return bool(find(library, Shelf.THING, name)) or any(is_same(name, each) for each in moneys)


def _idle_refusal(effect: Effect, characters: list[Character]) -> Refusal:
    for slot, state in effect.gains.items():
        is_barred = is_immune(characters[0].sheet, slot)
        return Refusal("immune", state=state.name) if is_barred else Refusal("nothing-changes")
    held = [s.name for each in characters[:_NAMED] for s in each.sheet.conditions.values()]
    return Refusal("condition-not-held", text=[*effect.lifts.values()], names=held, count=len(held))
