"""`/deshacer`."""

from collections.abc import Collection
from functools import partial

from bot.core.context import Context, UseCase
from bot.core.secrets import can_find_card, is_public
from bot.core.table import Member
from bot.core.timeline import Blocked
from bot.core.view import View
from bot.features.amendments.undo import play as undo
from bot.features.amendments.undo.cards import (
    PublishTrace,
    Redo,
    Undo,
    undo_notice_card,
    undo_question,
)
from bot.features.amendments.undo.finding import Wanted, find_recent, pick_entry
from bot.gateway.asking import load_context, run_use_case
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.showing import (
    notify_watchers,
    post_or_offer_button,
    redraw_amended_card,
    show_outcome,
)
from bot.gateway.suggestions import Suggestion, Typing, suggest_anyone
from bot.gateway.taps import ignore_double_tap
from bot.store.batch import Outcome
from bot.ui.actions import action_label
from bot.ui.card import Button, Card
from bot.ui.words import say
from mechanics.refusal import Refusal

# As many as a phone shows at once. Typing a word finds the others.
MOST_OFFERED = 8


async def suggest_actions(
    wanted: Wanted, typing: Typing, kinds: Collection[str] = ()
) -> list[Suggestion]:
    """Suggest to the GM the latest actions that fit what she has typed."""
    ctx = typing.at_table
    ctx.require_gm()
    found = await find_recent(
        typing.interaction, ctx, wanted, typing.text, MOST_OFFERED, kinds=kinds
    )
    return [(match.label, str(match.entry.id)) for match in found]


@command(
    "deshacer",
    suggest={"accion": partial(suggest_actions, undo.can_be_undone), "personaje": suggest_anyone},
)
async def undo_action(
    interaction: Interaction, accion: str | None = None, personaje: str | None = None
) -> None:
    ctx = await load_context(interaction)
    if not ctx.is_gm:
        raise Refusal("undo-gm-only", game=ctx.table.rules.kind)

    share = personaje or ""
    if accion:
        entry_id = await pick_entry(interaction, ctx, undo.can_be_undone, accion, Undo(0, share))
        await _undo(interaction, ctx, entry_id, share)
        return

    # A client may have dropped the words that named the action, so the GM confirms it.
    found = await find_recent(interaction, ctx, undo.can_be_undone, share, MOST_OFFERED)
    if not found:
        raise Refusal("no-such-action")
    channel = found[0].view.channel
    offered = [(match.label, match.entry.id) for match in found]
    question = undo_question(offered, share, 0 if channel == ctx.place else channel)
    await reply(interaction, question, private=True)


@on_press(Undo)
async def confirm(interaction: Interaction, press: Undo) -> None:
    entry_id = press.entry or int(press.value)
    await _undo(interaction, await load_context(interaction, entry_id), entry_id, press.share)


@on_press(Redo)
async def redo(interaction: Interaction, press: Redo) -> None:
    await _undo(interaction, await load_context(interaction, press.entry), press.entry, "")


@on_press(PublishTrace)
async def publish_trace(interaction: Interaction, press: PublishTrace) -> None:
    ignore_double_tap(interaction)
    if card := _render_trace(await load_context(interaction, press.entry), None):
        await reply(interaction, card, private=False)


async def _undo(interaction: Interaction, here: Context, entry_id: int, share: str) -> None:
    """Undo an entry, or only one character's share of it, and say what was taken back."""
    ctx = await rewind(interaction, here, entry_id, lambda ctx: undo.undo(ctx, share or None))
    is_findable = can_find_card(ctx.table, ctx.story, None, ctx.place)
    public_trace = _render_trace(ctx, None) if is_findable else None

    if public_trace and is_public(ctx.action.secrecy):
        await reply(interaction, public_trace, private=False)
    else:
        await turn_page(interaction, _render_trace(ctx, ctx.actor) or Card([say("undo-unseen")]))
        if public_trace:
            publish = Button(say("publish"), PublishTrace(ctx.entry.id))
            await post_or_offer_button(interaction, public_trace, publish)

    await redraw_amended_card(interaction, ctx)
    await notify_watchers(interaction, ctx)
    for other in ctx.others:
        await show_outcome(interaction, other)


def _render_trace(ctx: Context, viewer: Member | None) -> Card | None:
    trace = undo.undo_notice(ctx.table, ctx.story, ctx.entry, viewer)
    return undo_notice_card(trace, ctx.entry.id) if trace else None


async def rewind(
    interaction: Interaction, here: Context, entry_id: int, use_case: UseCase
) -> Outcome:
    """Run a use case that takes an entry back. Offer the GM to undo whatever is in its way."""
    try:
        return await run_use_case(
            interaction, use_case, entry_id=entry_id, table_id=here.table.id, rewinds=True
        )
    except Blocked as blocked:
        if not (here.is_gm and blocked.obstacle):
            raise
        ctx = await load_context(interaction, blocked.obstacle)
        obstacle = action_label(View.of(ctx, ctx.actor), ctx.entry.amendment_kind)
        button = Button(say("undo-that"), Undo(blocked.obstacle), "danger")
        raise Refusal("undo-blocked-by", action=obstacle, buttons=[button]) from None
