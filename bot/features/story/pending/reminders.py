"""Do what is due when a table's alarm rings: end absences, and remind whoever is late.

A process claims a table's reminders before it sends them, so no two processes send the same. A
claim that is not ended in time, as after a crash, lapses, and its reminders are due again.
"""

import logging
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from bot.core.owed import Owed, kept_in_time, with_alarm
from bot.core.table import Table
from bot.features.story.pending.cards import Wait, nudge_card, reminder_card
from bot.features.story.pending.finding import find_waits, known_waits
from bot.features.story.posting.cards import turn_card
from bot.features.story.posting.play import places_with_new_turn
from bot.gateway import clock, notices
from bot.gateway.client import Cubilete
from bot.gateway.obstacles import is_refusal
from bot.store import alarms, reading
from bot.store.faults import driver_error, is_outage
from bot.store.tables import Store

log = logging.getLogger(__name__)

# What is to fall due within this many seconds goes in the same message, a little early.
_GATHERED = 600
# How many seconds a process has to send what it has claimed.
_CLAIM_SECONDS = 300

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
                await _announce_returns(client, claim)
                if claim.reminders and await _send_reminders(client, claim, now):
                    await _end_claim(client.store, table_id, now)
        except Exception as error:
            if is_outage(error):
                raise
            log.error("The alarm of table %s failed: %r", table_id, driver_error(error))


async def claim_reminders(store: Store, table_id: int, now: int) -> Claim | None:
    """Bring a table up to the present, and return what the caller alone must now send.

    If another claim stands, or the table moves meanwhile, return None and leave its alarm as it is.
    """
    before = await _load_table(store, table_id)
    if before is None or abs(now - (before.reminding_since or 0)) < _CLAIM_SECONDS:
        return None

    # The alarm is set anew from what is still to come.
    table = replace(kept_in_time(_without_lapsed_claim(before), now), alarm=None)
    table = with_alarm(table, *(each.absent_until for each in table.characters.values()))
    reminders: Reminders = {}
    if table.reminds_after and table.channels:
        table, reminders = _plan(table, await find_waits(store, table), now)
    if reminders:
        table = with_alarm(replace(table, reminding_since=now), now + _CLAIM_SECONDS)
    return Claim(before, table, reminders) if await store.update(before, table) else None


def _without_lapsed_claim(table: Table) -> Table:
    """Return the table as if the reminders of a claim that never ended had not been sent."""
    reminded = {
        key: tuple(at for at in sent if at != table.reminding_since)
        for key, sent in table.reminded.items()
    }
    return replace(table, reminded=reminded, reminding_since=None)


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


async def _announce_returns(client: Cubilete, claim: Claim) -> None:
    """Tell someone who is back that she has the turn that she left, if nobody has posted since."""
    table = claim.after
    for place in places_with_new_turn(claim.before, table):
        await notices.post_in(client, table.guild_id, place, turn_card(table, place))


async def _send_reminders(client: Cubilete, claim: Claim, now: int) -> bool:
    """Send each a direct message or, failing that, a bare ping where a wait is no secret.

    Return False if Discord is down, and so none was sent.
    """
    table = claim.after
    has_sent_any = False
    for member_id, all_waits in claim.reminders.items():
        member = table.member(member_id)
        waits = known_waits(table, all_waits, member) if member else []
        if not (member and waits):
            continue

        card = reminder_card(table, member, waits, now + _GATHERED)
        if error := await notices.send_direct(client, member.user_id, card):
            if not (is_refusal(error) or has_sent_any):
                return False
            for place in {wait.location.channel for wait in waits if wait.owed.is_public} - {0}:
                await notices.post_in(client, table.guild_id, place, nudge_card(member))
        has_sent_any = True
    return True


async def _end_claim(store: Store, table_id: int, claimed_at: int) -> None:
    """Store that the reminders of a claim have been sent."""
    while (table := await _load_table(store, table_id)) and table.reminding_since == claimed_at:
        if await store.update(table, replace(table, reminding_since=None)):
            return


async def _load_table(store: Store, table_id: int) -> Table | None:
    async with store.database.reader.connect() as connection:
        return await reading.load_table(connection, table_id)
