"""Find the moments at which «aplicar automático» applies a hit that was waiting for luck."""

from contextlib import suppress

from bot.core.context import Context
from bot.core.events import Undone
from bot.features.combat.attacks.events import Targeted
from bot.features.combat.attacks.landing import apply_automatically
from bot.features.resources.effects.proposals import Applied
from bot.gateway.asking import load_context, run_use_case
from bot.gateway.journal import visible_actions
from bot.gateway.sending import Interaction
from bot.gateway.showing import PLAIN_ROLL_WATCHERS, WATCHERS, notify_watchers, redraw_amended_card
from bot.store.batch import Outcome
from bot.store.journal import Only, Search
from mechanics.refusal import Refusal


async def apply_hit(interaction: Interaction, entry_id: int, ends_waiting: bool = False) -> None:
    """Apply an entry to its NPCs, if it is an attack that is due, and redraw its card."""
    if "is_trial" in interaction.extras:
        return
    with suppress(Refusal):
        ctx = await run_use_case(
            interaction,
            lambda ctx: apply_automatically(ctx, ends_waiting),
            entry_id=entry_id,
            keyed=False,
        )
        await redraw_amended_card(interaction, ctx)
        await notify_watchers(interaction, ctx)


async def apply_waiting_hits(interaction: Interaction, is_everywhere: bool) -> None:
    """Apply every waiting hit before the GM moves a clock, or a later roll would apply them."""
    ctx = await load_context(interaction)
    ctx.require_gm()
    await end_waiting(interaction, ctx, is_everywhere)


async def end_waiting(interaction: Interaction, ctx: Context, is_everywhere: bool = False) -> None:
    """Apply the hits that wait for luck in this scene, or in all of them, whoever made them."""
    if ctx.table.rules.applies_hits:
        async for view in visible_actions(
            interaction, ctx, Search(ctx.table.id, only=Only.WAITING)
        ):
            if is_everywhere or not ctx.scene or view.channel == ctx.place:
                await apply_hit(interaction, view.id, ends_waiting=True)


async def _apply_settled_hits(interaction: Interaction, ctx: Outcome) -> None:
    """Apply the attack that was just added to, and any that a later roll has closed to luck."""
    if not ctx.table.rules.applies_hits or isinstance(ctx.entry.event, Undone | Applied):
        return
    entries = [
        entry
        for id_ in ctx.before.last_rolls
        for entry in ctx.before.open_rolls(id_)
        if entry not in ctx.table.open_rolls(id_)
    ]
    for action in ctx.story.actions.values():
        if isinstance(action.event, Targeted) and action.event.pending():
            entries.append(action.id)
    for entry in entries:
        await apply_hit(interaction, entry)


WATCHERS.append(_apply_settled_hits)
PLAIN_ROLL_WATCHERS.append(_apply_settled_hits)
