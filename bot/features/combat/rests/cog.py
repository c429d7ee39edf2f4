"""`/avanzar descanso` and `/avanzar dia`."""

from bot.core.events import Corrected, Undone
from bot.features.combat.attacks.automatic import apply_waiting_hits
from bot.features.combat.rests.cards import missed_card
from bot.features.combat.rests.play import Rested, able_to_rest_again, pass_time, rest
from bot.gateway.asking import load_context
from bot.gateway.declaring import action_command
from bot.gateway.journal import visible_actions
from bot.gateway.registry import command
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import WATCHERS, run_and_show
from bot.store.batch import Outcome
from bot.store.journal import Search
from mechanics.pools import Period

action_command("avanzar dia", lambda ctx: pass_time(ctx, Period.DAY))


@command("avanzar descanso")
async def take_rest(interaction: Interaction) -> None:
    if not (await load_context(interaction)).fight:
        await apply_waiting_hits(interaction, is_everywhere=False)
    await run_and_show(interaction, rest)


async def _tell_missed_rest(interaction: Interaction, ctx: Outcome) -> None:
    """Tell the GM when a death or a fall that is taken back had kept someone from a rest."""
    if not (isinstance(ctx.entry.event, Undone | Corrected) and ctx.is_gm):
        return
    if not (back := able_to_rest_again(ctx.before, ctx.table)):
        return
    since = visible_actions(interaction, ctx, Search(ctx.table.id, after=ctx.action.entry.sequence))
    rests = [v.event async for v in since if isinstance(v.event, Rested) and not v.is_undone]
    if missed := [each.who for each in back if any(one.left_out(each) for one in rests)]:
        await reply(interaction, missed_card(missed), private=True)


WATCHERS.append(_tell_missed_rest)
