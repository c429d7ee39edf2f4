"""`/deshacer` and `/corregir`."""

from collections.abc import Iterable

from bot.core.context import Context, UseCase
from bot.core.journal import Entry, Secrecy, Story
from bot.core.reversal import Blocked
from bot.features.corrections import play as corrections
from bot.features.undo import play as undo
from bot.features.undo.cards import PublishTrace, Redo, called, trace
from bot.gateway import journal, suggestions
from bot.gateway.asking import in_time, look, run, store_of
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import notify_watchers, post, refresh, show
from bot.gateway.suggestions import Suggestion, Typing
from bot.gateway.taps import ignore_double_tap
from bot.store.journal import Search, read
from bot.ui.card import Button
from bot.ui.words import say
from mechanics.refusal import Refusal

# As many as a phone shows at once. Typing a word finds the others.
_OFFERED = 8


async def _offer(typing: Typing, wanted: journal.Wanted) -> Iterable[Suggestion]:
    typing.at_table.require_gm()
    found = await journal.recent(typing.interaction, typing.at_table, wanted, typing.text, _OFFERED)
    return [(name, str(entry_id)) for name, entry_id in found]


@command(
    "deshacer",
    suggest={"accion": lambda typing: _offer(typing, undo.stands), "personaje": suggestions.anyone},
)
async def deshacer(
    interaction: Interaction, accion: str | None = None, personaje: str | None = None
) -> None:
    ctx = await look(interaction)
    if not ctx.is_gm:
        raise Refusal("undo-gm-only", game=ctx.table.rules.kind)
    entry_id = await journal.pick(interaction, ctx, undo.stands, accion or personaje)
    await _undo(interaction, ctx, entry_id, personaje)


@on(Redo)
async def redo(interaction: Interaction, press: Redo) -> None:
    await _undo(interaction, await look(interaction, press.entry), press.entry, None)


async def _undo(interaction: Interaction, here: Context, entry_id: int, share: str | None) -> None:
    ctx = await rewind(interaction, here, entry_id, lambda ctx: undo.undo(ctx, share))
    public, own = (trace(ctx.table, ctx.story, ctx.entry, v) for v in (None, ctx.actor))
    assert own is not None
    is_open = ctx.action.secrecy is Secrecy.OPEN and public is not None
    await reply(interaction, public if public and is_open else own, private=not is_open)
    if public and not is_open:
        await post(interaction, public, Button(say("publish"), PublishTrace(ctx.entry.id)))
    await refresh(interaction, ctx)
    await notify_watchers(interaction, ctx)


@on(PublishTrace)
async def publish_trace(interaction: Interaction, press: PublishTrace) -> None:
    ignore_double_tap(interaction)
    ctx = await look(interaction, press.entry)
    if card := trace(ctx.table, ctx.story, ctx.entry, None):
        await reply(interaction, card, private=False)


def _is_correctable(entry: Entry, story: Story) -> bool:
    action = story.action(entry.id)
    return (
        entry is action.entry and not action.is_undone and corrections.is_correctable(action.event)
    )


@command("corregir", suggest={"accion": lambda typing: _offer(typing, _is_correctable)})
async def corregir(interaction: Interaction, cambio: str, accion: str | None = None) -> None:
    ctx = await look(interaction)
    if ctx.is_gm or accion:
        entry_id = await journal.pick(interaction, ctx, _is_correctable, accion)
    else:
        entry_id = corrections.own_last_roll(ctx)
    fixed = await rewind(interaction, ctx, entry_id, lambda t: corrections.correct(t, cambio))
    await show(interaction, fixed)


async def rewind(
    interaction: Interaction, here: Context, entry_id: int, use_case: UseCase
) -> Context:
    """Runs a use case that takes an entry back, naming whatever stands in its way."""
    try:
        return await run(interaction, use_case, entry_id=entry_id, table_id=here.table.id)
    except (Blocked, undo.AmendedSince) as blocked:
        ctx = await look(interaction, entry_id)
        obstacle = await in_time(interaction, _obstacle(interaction, ctx, blocked))
        if obstacle is None or not ctx.is_gm:
            raise
        raise Refusal("undo-blocked-by", action=called(ctx.table, *obstacle, ctx.actor)) from None


async def _obstacle(
    interaction: Interaction, ctx: Context, blocked: Blocked | undo.AmendedSince
) -> tuple[Story, Entry] | None:
    if isinstance(blocked, undo.AmendedSince):
        return ctx.story, blocked.later
    # Once something between them has been undone, even an earlier action may hold a pool.
    after = 0 if blocked.culprit else ctx.entry.sequence
    search = Search(ctx.table.id, with_amendments=True, after=after)
    async for entry, story in read(store_of(interaction).database, search):
        is_standing = undo.stands(entry, story)
        is_other = story.action(entry.id).id != ctx.action.id
        if is_standing and is_other and any(map(blocked.is_caused_by, entry.changes)):
            return story, entry
    return None
