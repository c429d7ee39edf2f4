"""An effect that is applied by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core.context import Attempt, Result
from bot.core.corrections import Correction, given
from bot.core.events import Event, Secrecy
from bot.core.secrets import secrecy_about
from bot.core.stored import Sheet
from bot.core.table import Character
from bot.core.view import View
from bot.features.resources.effects import stacks
from bot.features.resources.effects.affinities import affinity, is_immune
from bot.features.resources.effects.play import AppliedEffect, land
from bot.text.line import key
from mechanics.effects import Effect
from mechanics.harm import Harm
from mechanics.refusal import Refusal
from mechanics.states import Scale

_NAMED = 5


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    characters: Sequence[Character]
    effect: Effect
    reason: str = ""
    is_secret: bool = False
    scale: Scale | None = None
    element: str | None = None


class Adjusted(Event, kind="adjusted"):
    shares_field = "felt"
    felt: tuple[AppliedEffect, ...]
    # With its dice thrown.
    effect: Effect
    reason: str = ""
    scale: Scale | None = None
    element: str | None = None

    @property
    def totals(self) -> tuple[str, ...]:
        pools = [each.subject for each in self.effect.shifts]
        return *pools, *(key(stock.name) for felt in self.felt for stock in felt.stocks)

    def redacted_for(self, view: View) -> Self:
        if view.secrecy is Secrecy.CONFIDED:
            return self.with_shares_of(view.controls)
        if view.sees_everything:
            return replace(self, felt=tuple(each.seen(view) for each in self.felt))
        known = [each.seen(view) for each in self.felt if view.can_see_name(each.who)]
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

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        order = Adjustment(
            characters=correction.target_characters(ctx.table, self.subjects),
            is_secret=ctx.action.secrecy is Secrecy.CONFIDED,
            effect=given(correction.effect, self.effect),
            reason=correction.reason or self.reason,
            scale=correction.scale(self.scale),
            element=correction.element or self.element,
        )
        return _apply(ctx, order)


def adjust(ctx: Attempt, order: Adjustment) -> Result:
    effect = order.effect
    if effect.needs_gm or effect.gains or effect.lifts:
        ctx.require_gm()
    return _apply(
        ctx, replace(order, characters=[ctx.controlled_character(c.who) for c in order.characters])
    )


def _apply(ctx: Attempt, order: Adjustment) -> Result:
    characters, effect, reason = order.characters, order.effect, order.reason
    scale, element, is_secret = order.scale, order.element, order.is_secret
    is_secret = is_secret or any(_moves_secret_thing(ctx, effect, each) for each in characters)
    _check_pools(effect, characters[0].sheet, reason)
    _check_stacks(ctx, effect, characters)
    is_scaled = any(
        s.reserve == characters[0].sheet.health_pool and not s.is_target for s in effect.shifts
    )
    if (scale or element) and not is_scaled:
        raise Refusal("nothing-to-scale")
    shows = any(
        not characters[0].sheet.pool_specs[each.reserve].is_discreet for each in effect.shifts
    )
    if is_secret and (shows or effect.gains or effect.lifts):
        raise Refusal("adjust-shows")
    table, thrown, felts = ctx.table, effect.thrown(ctx.dice), []
    harm = Harm(effect=thrown, scale=scale, element=element, moves_health=False)
    for character in characters:
        before = table.characters[character.id].sheet
        table, felt = land(ctx.with_table(table), character.id, harm, None, affinity(before, harm))
        new = [
            s.name
            for s in felt.stocks
            if is_secret and not s.before and not stacks.is_money(s.name)
        ]
        if new and character.owner:
            table = table.with_characters(table.characters[character.id].with_secret_things(*new))
        if effect.amounts or table.characters[character.id].sheet != before:
            felts.append(felt)
    if not felts:
        raise _idle_refusal(effect, characters)
    event = Adjusted(felt=tuple(felts), effect=thrown, reason=reason, scale=scale, element=element)
    usual = secrecy_about(*table.existing_characters(event.subjects))
    return Result(table, event, Secrecy.CONFIDED if is_secret else usual)


def _moves_secret_thing(ctx: Attempt, effect: Effect, character: Character) -> bool:
    held = [stacks.find(ctx.game, character.sheet, each.name) for each in effect.restocks]
    return character.has_secret_thing(*(each.name for each in held if each))


def _check_pools(effect: Effect, sheet: Sheet, reason: str) -> None:
    effect.check_for(sheet)
    for shift in effect.shifts:
        if sheet.pool_specs[shift.reserve].gain_needs_reason and not shift.is_loss and not reason:
            raise Refusal("sanity-needs-reason")


def _check_stacks(ctx: Attempt, effect: Effect, characters: Sequence[Character]) -> None:
    """Refuse a price that someone cannot pay whole."""
    for order in effect.restocks:
        held = [stacks.find(ctx.game, each.sheet, order.name) for each in characters]
        price = -order.fixed_points if order.is_loss else 0
        for character, stack in zip(characters, held, strict=True):
            if (count := stack.thing.count if stack else 0) < price:
                raise stacks.short(character, order.name, count)


def _idle_refusal(effect: Effect, characters: Sequence[Character]) -> Refusal:
    for slot, state in effect.gains.items():
        is_barred = is_immune(characters[0].sheet, slot)
        return Refusal("immune", state=state.name) if is_barred else Refusal("nothing-changes")
    held = [s.name for each in characters[:_NAMED] for s in each.sheet.conditions.values()]
    return Refusal("condition-not-held", text=[*effect.lifts.values()], names=held, count=len(held))
