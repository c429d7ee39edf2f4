"""«Aplicar automático»: apply the hits on NPCs that were waiting for their attacker's luck."""

from bot.core.context import Attempt, Result
from bot.core.games import game_of
from bot.core.journal import Story
from bot.core.view import View
from bot.features.combat.attacks.events import Targeted
from bot.features.resources.effects.proposals import Applied, apply_to_targets, pending_targets
from mechanics.refusal import Refusal


def is_waiting_for_luck(view: View) -> bool:
    """Return whether a card's attack will apply itself to an NPC, once it can take no more luck."""
    table, story, action = view.truth
    event = action.event
    if not (isinstance(event, Targeted) and event.may_land) or _was_applied(story):
        return False
    needs_gm = event.harm.needs_gm(game_of(table.rules).blank)
    return not needs_gm and any(who.owner is None for who in event.pending(story.joined))


def _was_applied(story: Story) -> bool:
    return any(isinstance(entry.event, Applied) for entry in story.entries)


def apply_automatically(ctx: Attempt, ends_waiting: bool) -> Result:
    """Apply an attack to its NPCs once its attacker can add no more, or `ends_waiting`.

    Refuse if there is nothing to do. An application that somebody undid is never repeated.
    """
    event = ctx.action.event_as(Targeted)
    may_improve = ctx.action.is_roll_open(ctx.table) and event.can_be_boosted(ctx.table)
    targets = [who for who in pending_targets(ctx) if event.applies_itself(ctx.table, who)]
    if _was_applied(ctx.story) or not targets or (may_improve and not ends_waiting):
        raise Refusal("nothing-changes")
    return apply_to_targets(ctx, targets, is_unattended=True)
