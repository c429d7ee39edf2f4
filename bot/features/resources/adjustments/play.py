"""`/ajustar`: apply an effect by hand, at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

from bot.core.context import Attempt, Result
from bot.core.corrections import Correctable, Correction, given
from bot.core.events import Secrecy, SharedEvent
from bot.core.secrets import is_confided, secrecy_about
from bot.core.table import Character, Table
from bot.core.view import Redactable, View
from bot.features.resources.effects import stacks
from bot.features.resources.effects.affinities import affinity_to_harm, is_immune
from bot.features.resources.effects.play import (
    AppliedEffect,
    HasEffects,
    Hit,
    apply_to_all,
    states_to_lift,
)
from bot.text.names import EVERY_STATE
from mechanics.effects import Effect
from mechanics.harm import Harm
from mechanics.refusal import Refusal
from mechanics.states import Scale

# A refusal lists the states of so many characters at most.
_MAX_LISTED = 5


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    """What a line of `/ajustar` asks for."""

    characters: Sequence[Character]
    effect: Effect
    reason: str = ""
    is_secret: bool = False
    scale: Scale | None = None
    # The type of its damage.
    element: str | None = None


class Adjusted(SharedEvent, HasEffects, Redactable, Correctable, kind="adjusted"):
    """An effect applied by hand. Each character's share of it can be undone apart."""

    shares_field = "felt"
    felt: tuple[AppliedEffect, ...]
    # With its dice already rolled.
    effect: Effect
    reason: str = ""
    scale: Scale | None = None
    element: str | None = None

    @property
    def applied(self) -> tuple[AppliedEffect, ...]:
        return self.felt

    def redacted_for(self, view: View) -> Self:
        if view.is_confided:
            return self.with_shares_of(view.controls)
        if view.sees_everything:
            return replace(self, felt=tuple(applied.redacted_for(view) for applied in self.felt))

        # Among its targets is an NPC, so the table learns of states by name, and of no amounts.
        shares = tuple(
            replace(
                applied.redacted_for(view),
                barred=(),
                taken=None,
                gained=tuple(state.public_part for state in applied.gained),
            )
            for applied in self.felt
            if view.can_see_name(applied.who)
        )
        gains = {slot: state.public_part for slot, state in self.effect.gains.items()}
        return replace(
            self,
            felt=shares,
            effect=Effect(gains=gains, lifts=self.effect.lifts),
            reason="" if self.effect.amounts else self.reason,
            scale=None,
            element=None,
        )

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        order = Adjustment(
            characters=correction.target_characters(ctx.table, self.subjects),
            is_secret=is_confided(ctx.action.secrecy),
            effect=given(correction.effect, self.effect),
            reason=correction.reason or self.reason,
            scale=correction.scale(self.scale),
            element=correction.element or self.element,
        )
        return _apply(ctx, order)


def adjust(ctx: Attempt, order: Adjustment) -> Result:
    """Apply an effect to characters that the actor controls. Only the GM sets and lifts states."""
    effect = order.effect
    if effect.needs_gm(ctx.game.blank) or effect.gains or effect.lifts:
        ctx.require_gm()
    # The party's purse is not on the table until it is first used.
    ctx = ctx.with_table(ctx.table.with_characters(*order.characters))
    for character in order.characters:
        ctx.controlled_character(character.who)
    return _apply(ctx, order)


def _apply(ctx: Attempt, order: Adjustment) -> Result:
    is_secret = order.is_secret or _moves_secret_thing(ctx, order) or _moves_secret_state(order)
    check_pools(order, is_secret)
    if is_secret:
        order = _with_secret_states(ctx, order)
    _check_prices(ctx, order)

    effect = order.effect.thrown(ctx.dice)
    harm = Harm(effect=effect, scale=order.scale, element=order.element, moves_health=False)
    hits = [Hit(each.who, affinity_to_harm(each.sheet, harm)) for each in order.characters]
    table, applied = apply_to_all(ctx, harm, hits)

    # A character whose states it leaves as they were has no share in it.
    shares = tuple(
        share
        for character, share in zip(order.characters, applied, strict=True)
        if effect.amounts or table.characters[character.id].sheet != character.sheet
    )
    if not shares:
        raise _nothing_changed(order)

    event = Adjusted(
        felt=shares, effect=effect, reason=order.reason, scale=order.scale, element=order.element
    )
    if is_secret:
        return Result(_hide_new_things(table, shares), event, Secrecy.CONFIDED)
    return Result(table, event, secrecy_about(*table.existing_characters(event.subjects)))


def _moves_secret_thing(ctx: Attempt, order: Adjustment) -> bool:
    for restock, character in product(order.effect.restocks, order.characters):
        held = stacks.find(ctx.game, character.sheet, restock.name)
        if held and character.has_secret_thing(held.name):
            return True
    return False


def _moves_secret_state(order: Adjustment) -> bool:
    """Return whether it gives, renews or lifts a secret state. A whole cure mentions none."""
    effect = order.effect
    if effect.gives_secret_state:
        return True
    if effect.amounts and EVERY_STATE in effect.lifts:
        return False
    for character in order.characters:
        held = character.sheet.conditions
        renewed = [held[slot] for slot in effect.gains if slot in held]
        lifted = states_to_lift(character.sheet, effect).values()
        if not all(state.as_known for state in (*renewed, *lifted)):
            return True
    return False


def _with_secret_states(ctx: Attempt, order: Adjustment) -> Adjustment:
    """Return an order whose states are secret. Refuse one that the table would notice anyway."""
    effect = order.effect
    lifting = replace(order, effect=replace(effect, gains={}))
    lifts_known_state = effect.lifts and not _moves_secret_state(lifting)
    if lifts_known_state or not effect.gains.keys().isdisjoint(ctx.game.labels):
        raise Refusal("adjust-shows")
    return replace(order, effect=effect.with_secret_states())


def check_pools(order: Adjustment, is_secret: bool) -> None:
    """Refuse an order that its game's pools do not allow, whatever is left of them."""
    effect = order.effect
    sheet = order.characters[0].sheet
    effect.check_for(sheet)
    pools = [(shift, sheet.pool_specs[shift.reserve]) for shift in effect.shifts]

    needs_reason = any(pool.gain_needs_reason and not shift.is_loss for shift, pool in pools)
    if needs_reason and not order.reason:
        raise Refusal("sanity-needs-reason")
    is_scalable = any(pool.is_health and not shift.is_target for shift, pool in pools)
    if (order.scale or order.element) and not is_scalable:
        raise Refusal("nothing-to-scale")
    # A pool that rolls and fights show would not stay secret.
    if is_secret and not all(pool.is_discreet for _, pool in pools):
        raise Refusal("adjust-shows")


def _check_prices(ctx: Attempt, order: Adjustment) -> None:
    """Refuse a fixed price that someone cannot pay whole. A rolled loss takes what there is."""
    for restock, character in product(order.effect.restocks, order.characters):
        held = stacks.find(ctx.game, character.sheet, restock.name)
        count = held.thing.count if held else 0
        if restock.is_loss and count + restock.fixed_points < 0:
            raise stacks.shortage_refusal(character, restock.name, count)


def _hide_new_things(table: Table, shares: Sequence[AppliedEffect]) -> Table:
    """Return the table with the things that players have just got marked as their secrets."""
    for share in shares:
        new = [s.name for s in share.stocks if not s.before and not stacks.is_money(s.name)]
        if share.who.owner:
            table = table.with_characters(table.characters[share.who.id].with_secret_things(*new))
    return table


def _nothing_changed(order: Adjustment) -> Refusal:
    """Return the refusal that says why an effect of states alone did nothing."""
    for slot, state in order.effect.gains.items():
        if is_immune(order.characters[0].sheet, slot):
            return Refusal("immune", state=state.name)
        return Refusal("nothing-changes")

    listed = order.characters[:_MAX_LISTED]
    states = [state for character in listed for state in character.sheet.conditions.values()]
    held = list(dict.fromkeys(state.name for state in states))
    wanted = list(order.effect.lifts.values())
    return Refusal("condition-not-held", text=wanted, names=held, count=len(held))
