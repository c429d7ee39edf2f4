"""What an entry does to other cards than its own, and to players who did not ask for it."""

from collections.abc import Iterator
from contextlib import suppress

from bot.core.context import Context
from bot.core.events import ProseEvent
from bot.core.games import game_of
from bot.core.journal import Action
from bot.core.secrets import is_blind, is_confided, is_public
from bot.core.table import Member, Table
from bot.core.view import View
from bot.gateway import sending
from bot.gateway.asking import load_context, store_of
from bot.gateway.sending import Interaction
from bot.gateway.showing import WATCHERS, redraw_if_changed
from bot.store import journal
from bot.store.batch import Outcome
from bot.store.journal import Only, Search
from bot.ui.actions import render_action
from bot.ui.card import Card
from bot.ui.markup import Markup
from bot.ui.words import has_message, say
from mechanics.refusal import Refusal

# Each is a call to Discord. An older card is put right when it is next pressed.
_MOST_REDRAWN = 25


async def redraw_dependent_cards(interaction: Interaction, ctx: Outcome) -> None:
    """Redraw the cards that a changed debt came from, or that wait for one who left or returned."""
    changed = {change.character_id for change in ctx.entry.changes if change.character_id}
    if not changed:
        return
    debts = _debts(ctx.before, changed) ^ _debts(ctx.table, changed)
    card_ids = {int(source) for _, _, source in debts if source.isdigit()} - {ctx.story.root.id}

    # No card waits for a character that has only just been made.
    known = changed if ctx.entry.amends else changed & ctx.before.characters.keys()
    moved = {id_ for id_ in known if ctx.before.is_in_play(id_) != ctx.table.is_in_play(id_)}
    if moved:
        search = Search(ctx.table.id, only=Only.WAITING)
        async for _, story in journal.read(store_of(interaction).database, search):
            if any(who.id in moved for who in story.awaited):
                card_ids.add(story.root.id)

    for card_id in list(card_ids)[:_MOST_REDRAWN]:
        with suppress(Refusal):
            now = await load_context(interaction, card_id)
            await redraw_if_changed(interaction, now, View.at(ctx.before, now.story, card_id, None))


def _debts(table: Table, character_ids: set[int]) -> set[tuple[int, str, str]]:
    """Return what characters still owe, such as a madness roll: who, what, and its source."""
    return {
        (id_, what, source)
        for id_ in character_ids & table.characters.keys()
        for what, sources in game_of(table.rules).owed(table.characters[id_].sheet).items()
        for source in sources
    }


async def tell_players(interaction: Interaction, ctx: Outcome) -> None:
    """Send a direct message to each player whose secret someone else has made or changed."""
    secrecy = ctx.action.secrecy
    # Any other new secret, like any reveal, has a public card that leads its player to it.
    is_silent = ctx.entry.card or is_confided(secrecy)
    if is_public(secrecy) or ctx.entry.event.new_secrecy or not is_silent:
        return
    # A card that others joined is told through each one's own part.
    root, *parts = ctx.story.actions.values()
    if parts and ctx.action is root and ctx.entry.changes and is_blind(secrecy):
        # What a blind trap does to each is on the card itself.
        parts = [root]
    for action in parts or [root]:
        for player, text in _news_of(ctx, action):
            card = render_action(View.at(ctx.table, ctx.story, action.id, player))
            await _send_news(interaction, ctx, player, text, card.picture if card else "")


def _news_of(ctx: Outcome, action: Action) -> Iterator[tuple[Member, str]]:
    """Yield each other player for whom the entry changed an action in secret, and what to say."""
    earlier = ctx.story.before(ctx.entry)
    was = earlier.actions.get(action.id) if earlier.entries else None
    owners = {who.owner for who in action.event.subjects}
    earlier_owners = {who.owner for who in was.event.subjects} if was else set()

    for player in filter(None, map(ctx.table.member, (owners | earlier_owners) - {ctx.actor.id})):
        now = View.at(ctx.table, ctx.story, action.id, player)
        before = View.at(ctx.before, earlier, action.id, player) if was else None
        is_note = isinstance(action.event, ProseEvent)
        # A change in who else reads a note is no reason to send it again.
        if is_note and before and _readable_prose(before) == _readable_prose(now):
            continue

        text, old_text = _card_text(now), _card_text(before)
        if text == old_text:
            continue
        if player.id not in owners:
            # A note's second line is its text, which has been withdrawn.
            gist = old_text.split("\n")[: 1 if is_note else 2]
            yield player, say("whisper-spared", what=Markup(" · ".join(gist)))
        elif text != _card_text(now.public):
            yield player, text


def _card_text(view: View | None) -> str:
    card = render_action(view) if view else None
    return card.text if card else ""


def _readable_prose(view: View) -> str:
    """Return the text of a note as the viewer can read it, or "" if they cannot."""
    if view.sees_everything and not view.is_undone and isinstance(view.event, ProseEvent):
        return view.event.prose
    return ""


async def _send_news(
    interaction: Interaction, ctx: Context, player: Member, text: str, picture: str = ""
) -> None:
    """Send a player a direct message, and tell the actor if it does not arrive."""
    own_title = f"whisper-{ctx.story.root.event.kind}"
    title = say(
        own_title if has_message(own_title) else "whisper", table=ctx.table.name, by=ctx.actor.name
    )
    card = Card([title, text], picture=picture)
    if not await sending.send_direct_message(interaction, player.user_id, card):
        cause = sending.why_not_whispered(interaction)
        warning = say("unwhispered", name=player.name, cause=cause)
        await sending.reply(interaction, Card([warning]), private=True)


WATCHERS.extend([redraw_dependent_cards, tell_players])
