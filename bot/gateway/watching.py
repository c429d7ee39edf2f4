"""What an entry does to other cards than its own, and to people who did not ask."""

from contextlib import suppress

from bot.core.context import Context
from bot.core.events import Secrecy
from bot.core.games import game_of
from bot.core.journal import Story
from bot.core.table import Member, Table
from bot.core.view import View
from bot.gateway import sending
from bot.gateway.asking import load_context
from bot.gateway.journal import visible_actions
from bot.gateway.sending import Interaction
from bot.gateway.showing import WATCHERS, redraw_if_changed
from bot.store.batch import Outcome
from bot.store.journal import Only, Search
from bot.ui.actions import render_action
from bot.ui.card import Card
from bot.ui.markup import Markup
from bot.ui.words import has_message, say
from mechanics.refusal import Refusal

# Each is a call to Discord. An older card is put right when it is next pressed.
_MOST_REDRAWN = 25


async def redraw_dependent(interaction: Interaction, ctx: Outcome) -> None:
    """Redraws the cards that a debt came from, or that wait for one who has left or come back."""
    changed = {int(c.key[1]) for c in ctx.entry.changes if c.key[0] == "characters"}
    if not changed:
        return
    debts = _debts(ctx.before, changed) ^ _debts(ctx.table, changed)
    cards = {int(slot) for _, _, slot in debts if slot.isdigit()} - {ctx.story.root.id}
    # No card waits for a character that has only just been made.
    known = changed if ctx.entry.amends else changed & ctx.before.characters.keys()
    if moved := _in_play(ctx.before, known) ^ _in_play(ctx.table, known):
        async for view in visible_actions(
            interaction, ctx, Search(ctx.table.id, only=Only.WAITING)
        ):
            if any(who.id in moved for who in view.truth.story.awaited):
                cards.add(view.id)
    for card in [*cards][:_MOST_REDRAWN]:
        with suppress(Refusal):
            now = await load_context(interaction, card)
            await redraw_if_changed(interaction, now, View.at(ctx.before, now.story, card, None))


def _debts(table: Table, ids: set[int]) -> set[tuple[int, str, str]]:
    return {
        (id_, what, slot)
        for id_ in ids & table.characters.keys()
        for what, slots in game_of(table.rules).owed(table.characters[id_].sheet).items()
        for slot in slots
    }


def _in_play(table: Table, ids: set[int]) -> set[int]:
    return {id_ for id_ in ids & table.characters.keys() if not table.characters[id_].is_retired}


async def tell_players(interaction: Interaction, ctx: Outcome) -> None:
    """A secret of a player's that someone else made or changed reaches them by direct message."""
    secrecy, story = ctx.action.secrecy, ctx.story
    is_announced = ctx.entry.event.new_secrecy or not (
        ctx.entry.card or secrecy is Secrecy.CONFIDED
    )
    if secrecy is Secrecy.OPEN or is_announced:
        return
    earlier = story.before(ctx.entry)
    for part in story.actions.values():
        was = earlier.actions.get(part.id) if earlier.entries else None
        subjects = (*part.event.subjects, *(was.event.subjects if was else ()))
        for player in filter(None, map(ctx.table.member, {who.owner for who in subjects})):
            if was and part.event.is_prose:
                had_prose = _prose(ctx.before, earlier, part.id, player)
                # A change in who else reads a note is no reason to send it again.
                if had_prose == _prose(ctx.table, story, part.id, player):
                    continue
            own, public = (_text(ctx.table, story, part.id, each) for each in (player, None))
            had = _text(ctx.before, earlier, part.id, player) if was else ""
            if player.id not in {who.owner for who in part.event.subjects} and had != own:
                # A note's second line is its text, which has been withdrawn.
                gist = had.split("\n")[: 1 if part.event.is_prose else 2]
                own = say("whisper-spared", what=Markup(" · ".join(gist)))
            is_news = own != had and own != public
            if is_news and player.id != ctx.actor.id and not _is_told_apart(story, part.id):
                await _whisper(interaction, ctx, player, own)


def _is_told_apart(story: Story, entry_id: int) -> bool:
    """A card that others joined is told through each one's own part."""
    return entry_id == story.root.id and len(story.actions) > 1


def _text(table: Table, story: Story, entry_id: int, viewer: Member | None) -> str:
    card = render_action(View.at(table, story, entry_id, viewer))
    return card.text if card else ""


def _prose(table: Table, story: Story, entry_id: int, viewer: Member) -> str:
    """Return the text of a note as the viewer can read it, or "" if they cannot."""
    view = View.at(table, story, entry_id, viewer)
    return getattr(view.event, "prose", "") if view.sees_everything and not view.is_undone else ""


async def _whisper(interaction: Interaction, ctx: Context, player: Member, text: str) -> None:
    own = f"whisper-{ctx.story.root.event.kind}"
    card = Card(
        [say(own if has_message(own) else "whisper", table=ctx.table.name, by=ctx.actor.name), text]
    )
    if not await sending.send_direct_message(interaction, player.user_id, card):
        told = say("unwhispered", name=player.name, cause=sending.why_not_whispered(interaction))
        await sending.reply(interaction, Card([told]), private=True)


WATCHERS.extend([redraw_dependent, tell_players])
