"""`/deshacer`."""

from collections.abc import Iterable
from functools import partial

from bot.core.context import Context, UseCase
from bot.core.events import Secrecy
from bot.core.secrets import was_there
from bot.core.table import Member
from bot.core.timeline import Blocked
from bot.core.view import View
from bot.features.amendments.undo import play as undo
from bot.features.amendments.undo.cards import PublishTrace, Redo, Undo, trace_card, undo_question
from bot.gateway import journal, suggestions
from bot.gateway.asking import load_context, run_use_case
from bot.gateway.registry import command, on_press, selected_values
from bot.gateway.sending import Interaction, is_on_private_message, reply, update_message
from bot.gateway.showing import (
    notify_watchers,
    post_or_offer_button,
    redraw_amended_card,
    show_outcome,
)
from bot.gateway.suggestions import Suggestion, Typing
from bot.gateway.taps import ignore_double_tap
from bot.store.batch import Outcome
from bot.ui.actions import action_label
from bot.ui.card import Button, Card
from bot.ui.words import say
from mechanics.refusal import Refusal

# As many as a phone shows at once. Typing a word finds the others.
OFFERED = 8


async def offer(wanted: journal.Wanted, typing: Typing) -> Iterable[Suggestion]:
    typing.at_table.require_gm()
    found = await journal.find_recent(
        typing.interaction, typing.at_table, wanted, typing.text, OFFERED
    )
    return [(each.name, str(each.entry)) for each in found]


@command(
    "deshacer",
    suggest={"accion": partial(offer, undo.stands), "personaje": suggestions.anyone},
)
async def deshacer(
    interaction: Interaction, accion: str | None = None, personaje: str | None = None
) -> None:
    ctx = await load_context(interaction)
    if not ctx.is_gm:
        raise Refusal("undo-gm-only", game=ctx.table.rules.kind)
    if accion:
        entry_id = await journal.pick_entry(
            interaction, ctx, undo.stands, accion, Undo(0, personaje or "")
        )
        await _undo(interaction, ctx, entry_id, personaje)
        return
    # A client may have dropped the words that named the action.
    latest = await journal.find_recent(interaction, ctx, undo.stands, personaje or "", OFFERED)
    if not latest:
        raise Refusal("no-such-action")
    elsewhere = 0 if latest[0].place == ctx.place else latest[0].place
    card = undo_question([(each.name, each.entry) for each in latest], personaje or "", elsewhere)
    await reply(interaction, card, private=True)


@on_press(Undo)
async def confirm(interaction: Interaction, press: Undo) -> None:
    entry_id = press.entry or int(selected_values(interaction)[0])
    await _undo(
        interaction, await load_context(interaction, entry_id), entry_id, press.share or None
    )


@on_press(Redo)
async def redo(interaction: Interaction, press: Redo) -> None:
    await _undo(interaction, await load_context(interaction, press.entry), press.entry, None)


async def _undo(interaction: Interaction, here: Context, entry_id: int, share: str | None) -> None:
    ctx = await rewind(interaction, here, entry_id, lambda ctx: undo.undo(ctx, share))
    is_public = was_there(ctx.table, ctx.story, None, ctx.place)
    public, own = _trace(ctx, None) if is_public else None, _trace(ctx, ctx.actor)
    own = own or Card([say("undo-unseen")])
    is_open = ctx.action.secrecy is Secrecy.OPEN and public is not None
    if is_on_private_message(interaction) and not is_open:
        await update_message(interaction, own)
    else:
        await reply(interaction, public if public and is_open else own, private=not is_open)
    if public and not is_open:
        await post_or_offer_button(
            interaction, public, Button(say("publish"), PublishTrace(ctx.entry.id))
        )
    await redraw_amended_card(interaction, ctx)
    await notify_watchers(interaction, ctx)
    for other in ctx.others:
        await show_outcome(interaction, other)


@on_press(PublishTrace)
async def publish_trace(interaction: Interaction, press: PublishTrace) -> None:
    ignore_double_tap(interaction)
    ctx = await load_context(interaction, press.entry)
    if card := _trace(ctx, None):
        await reply(interaction, card, private=False)


def _trace(ctx: Context, viewer: Member | None) -> Card | None:
    told = undo.trace(ctx.table, ctx.story, ctx.entry, viewer)
    return trace_card(told, ctx.entry.id) if told else None


async def rewind(
    interaction: Interaction, here: Context, entry_id: int, use_case: UseCase
) -> Outcome:
    """Runs a use case that takes an entry back, naming whatever stands in its way."""
    try:
        return await run_use_case(
            interaction, use_case, entry_id=entry_id, table_id=here.table.id, rewinds=True
        )
    except Blocked as blocked:
        if not (here.is_gm and blocked.obstacle):
            raise
        ctx = await load_context(interaction, blocked.obstacle)
        obstacle = action_label(View.of(ctx, ctx.actor), ctx.entry.amendment_kind)
        step = Button(say("undo-that"), Undo(blocked.obstacle), "danger")
        raise Refusal("undo-blocked-by", action=obstacle, buttons=[step]) from None
