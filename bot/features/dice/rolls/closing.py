"""Grey out the luck of the cards that a later roll, or the end of a game session, has closed."""

from contextlib import suppress

from bot.core.secrets import is_public
from bot.core.table import Table
from bot.core.view import View
from bot.gateway.asking import load_context, store_of
from bot.gateway.sending import Interaction
from bot.gateway.showing import PLAIN_ROLL_WATCHERS, WATCHERS, redraw_if_changed
from bot.store.batch import Outcome
from mechanics.pools import FORTUNE, LUCK_POINTS
from mechanics.refusal import Refusal


async def redraw_closed_rolls(interaction: Interaction, ctx: Outcome) -> None:
    """Redraw the cards of the rolls that an outcome has closed to luck.

    After a roll this gives way to anyone who awaits an answer, so that a busy bot spends its time
    and Discord's limits on those. A card that is passed over is put right when it is next pressed.
    """
    before = ctx.before
    ends_session = ctx.table.closed_through != before.closed_through
    gives_way = store_of(interaction).is_busy and not ends_session
    # After a secret roll, the edit would tell that there was one.
    if gives_way or not is_public(ctx.action.secrecy):
        return

    closed = [
        entry_id
        for id_, latest in before.last_rolls.items()
        if (ends_session or ctx.table.last_rolls.get(id_) != latest) and _has_luck(before, id_)
        for entry_id in before.open_rolls(id_)
        if not ctx.story.has(entry_id)
    ]
    for entry_id in closed:
        with suppress(Refusal):
            now = await load_context(interaction, entry_id)
            earlier = View.at(before, now.story, now.story.root.id, None)
            await redraw_if_changed(interaction, now, earlier)


def _has_luck(table: Table, character_id: int) -> bool:
    """Return whether a player's character has points that could go into a roll."""
    character = table.characters.get(character_id)
    if character is None or character.owner is None:
        return False
    sheet = character.sheet
    return any(pool in sheet.pools and sheet.left(pool) for pool in (LUCK_POINTS, FORTUNE))


WATCHERS.append(redraw_closed_rolls)
PLAIN_ROLL_WATCHERS.append(redraw_closed_rolls)
