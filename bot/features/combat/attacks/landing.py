"""«Aplicar automático»: apply the hits on NPCs that were waiting for their attacker's luck."""

from bot.core.context import Attempt, Result
from bot.features.combat.attacks.events import Targeted
from bot.features.resources.effects.proposals import Applied, apply_to_targets, pending_targets
from mechanics.refusal import Refusal


def apply_automatically(ctx: Attempt, ends_waiting: bool) -> Result:
    """Apply an attack to its NPCs once its attacker can add no more, or `ends_waiting`.

    Refuse if there is nothing to do. An application that somebody undid is never repeated.
    """
    event = ctx.action.event_as(Targeted)
    was_applied = any(isinstance(entry.event, Applied) for entry in ctx.story.entries)
    may_improve = ctx.action.is_roll_open(ctx.table) and event.can_be_boosted(ctx.table)
    targets = [who for who in pending_targets(ctx) if event.applies_itself(ctx.table, who)]
    if was_applied or not targets or (may_improve and not ends_waiting):
        raise Refusal("nothing-changes")
    return apply_to_targets(ctx, targets, is_unattended=True)
