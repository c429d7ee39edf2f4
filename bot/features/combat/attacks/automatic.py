"""Applying a hit on an NPC that was waiting for its attacker, where the table asks for that."""

from contextlib import suppress

from bot.core.events import Undone
from bot.features.combat.attacks.events import Aimed
from bot.features.combat.attacks.landing import Applied, land_unattended
from bot.gateway.asking import load_context, run_use_case
from bot.gateway.journal import visible_actions
from bot.gateway.sending import Interaction
from bot.gateway.showing import WATCHERS, notify_watchers, redraw_amended_card
from bot.store.batch import Outcome
from bot.store.journal import Only, Search
from mechanics.refusal import Refusal


async def land(interaction: Interaction, entry_id: int, is_over: bool = False) -> None:
    if "is_trial" in interaction.extras:
        return
    with suppress(Refusal):
        ctx = await run_use_case(
            interaction, lambda ctx: land_unattended(ctx, is_over), entry_id=entry_id, keyed=False
        )
        await redraw_amended_card(interaction, ctx)
        await notify_watchers(interaction, ctx)


async def land_waiting(interaction: Interaction, is_everywhere: bool) -> None:
    """Before the GM moves a clock, or the hits would land afterwards on a later roll."""
    ctx = await load_context(interaction)
    ctx.require_gm()
    if ctx.table.rules.applies_hits:
        async for view in visible_actions(
            interaction, ctx, Search(ctx.table.id, only=Only.WAITING)
        ):
            if is_everywhere or not ctx.scene or view.channel == ctx.place:
                await land(interaction, view.id, is_over=True)


async def _watch(interaction: Interaction, ctx: Outcome) -> None:
    """The attack that was just made or added to, and any that a later roll has closed."""
    if not ctx.table.rules.applies_hits or isinstance(ctx.entry.event, Undone | Applied):
        return
    entries = [
        entry
        for id_ in ctx.before.last_rolls
        for entry in ctx.before.open_rolls(id_)
        if entry not in ctx.table.open_rolls(id_)
    ]
    for action in ctx.story.actions.values():
        if isinstance(action.event, Aimed) and action.event.proposed:
            entries.append(action.id)
    for entry in entries:
        await land(interaction, entry)


WATCHERS.append(_watch)
