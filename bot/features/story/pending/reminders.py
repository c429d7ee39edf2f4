"""Do what is due when a table's alarm rings: end absences, and remind whoever is late.

A reminder is stored as sent before it is sent. So no two processes send the same, and a crash
between the two steps loses it rather than repeats it.
"""

import logging
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from bot.core.owed import Owed, kept_in_time, with_alarm
from bot.core.table import Member, Table
from bot.features.story.pending.cards import Wait, nudge_card, reminder_card
from bot.features.story.pending.finding import find_waits, known_waits
from bot.features.story.posting.cards import turn_card
from bot.features.story.posting.play import places_with_new_turn
from bot.gateway import clock, notices
from bot.gateway.client import Cubilete
from bot.store import alarms, reading
from bot.store.faults import driver_error, is_outage
from bot.store.tables import Store

log = logging.getLogger(__name__)

# What is to fall due within this many seconds goes in the same message, a little early.
_GATHERED = 600

# What each member is to be told of, by their id.
Reminders = dict[int, list[Wait]]


class Claim(NamedTuple):
    """A table before and after its alarm, and the reminders that were due."""

    before: Table
    after: Table
    reminders: Reminders


async def ring_alarms(client: Cubilete, now: int | None = None) -> None:
    """Do all that is due now. A table that fails holds up no other, and is tried again later."""
    now = now or clock.now()
    for table_id in await alarms.due_tables(client.store.database, now):
        try:
            if claim := await claim_reminders(client.store, table_id, now):
                await _send(client, claim, now)
        except Exception as error:
            if is_outage(error):
                raise
            log.error("The alarm of table %s failed: %r", table_id, driver_error(error))


async def claim_reminders(store: Store, table_id: int, now: int) -> Claim | None:
    """Bring a table up to the present, and return what the caller alone must now send.

    If the table moves meanwhile, return None and leave its alarm as it is.
    """
    async with store.database.reader.connect() as connection:
        before = await reading.load_table(connection, table_id)
    if before is None:
        return None

    # The alarm is set anew from what is still to come.
    table = replace(kept_in_time(before, now), alarm=None)
    table = with_alarm(table, *(each.absent_until for each in table.characters.values()))
    reminders: Reminders = {}
    if table.reminds_after and table.channels:
        table, reminders = _plan(table, await find_waits(store, table), now)
    return Claim(before, table, reminders) if await store.update(before, table) else None


def _plan(table: Table, waits: list[Wait], now: int) -> tuple[Table, Reminders]:
    """Return the table with each due reminder marked as sent, and those reminders."""
    reminders: Reminders = defaultdict(list)
    reminded = {}
    for wait in waits:
        key = f"{wait.owed.key}:{wait.since}"
        sent = table.reminded.get(key, ())
        audiences = _audiences(table, wait.owed)
        due = (sent[-1] if sent else wait.since or now) + table.reminds_after

        if len(sent) < len(audiences) and due <= now + _GATHERED:
            for member_id in audiences[len(sent)]:
                reminders[member_id].append(wait)
            sent, due = (*sent, now), now + table.reminds_after
        if len(sent) < len(audiences):
            table = with_alarm(table, due)
        if sent:
            reminded[key] = sent
    return replace(table, reminded=reminded), reminders


def _audiences(table: Table, owed: Owed) -> list[list[int]]:
    """Return who is told of a delay at first and, if anyone, who is told after as long again."""
    # Neither a new sheet that awaits approval nor the GM's seat is among the characters.
    character = table.characters.get(owed.who.id)
    player = table.member(character.owner) if character else None
    if owed.is_left_to_gm or not (character and player):
        return [list(table.gms)]
    if character.is_absent:
        return []
    return [[player.id], [gm for gm in table.gms if gm != player.id]]


async def _send(client: Cubilete, claim: Claim, now: int) -> None:
    table = claim.after
    # Someone who is back may get the turn that she left, if nobody has posted since.
    for place in places_with_new_turn(claim.before, table):
        await notices.post_in(client, table.guild_id, place, turn_card(table, place))
    for member_id, waits in claim.reminders.items():
        if member := table.member(member_id):
            await _remind(client, table, member, waits, now)


async def _remind(
    client: Cubilete, table: Table, member: Member, waits: list[Wait], now: int
) -> None:
    """Send one direct message or, failing that, a bare ping where a wait is no secret."""
    waits = known_waits(table, waits, member)
    if not waits:
        return
    card = reminder_card(table, member, waits, now + _GATHERED)
    if await notices.send_direct(client, member.user_id, card):
        for place in {wait.location.channel for wait in waits if wait.owed.is_public} - {0}:
            await notices.post_in(client, table.guild_id, place, nudge_card(member))
