"""`/deshacer` and `/corregir`."""

from collections.abc import Iterable

from bot.core.context import Scene, UseCase
from bot.core.journal import Entry, Secrecy, Thread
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
    scene = await look(interaction)
    if not scene.is_gm:
        raise Refusal("undo-gm-only", game=scene.table.rules.kind)
    entry_id = await journal.pick(interaction, scene, undo.stands, accion or personaje)
    await _undo(interaction, scene, entry_id, personaje)


@on(Redo)
async def redo(interaction: Interaction, press: Redo) -> None:
    await _undo(interaction, await look(interaction, press.entry), press.entry, None)


async def _undo(interaction: Interaction, here: Scene, entry_id: int, share: str | None) -> None:
    scene = await rewind(interaction, here, entry_id, lambda turn: undo.undo(turn, share))
    public, own = (trace(scene.table, scene.thread, scene.entry, v) for v in (None, scene.actor))
    assert own is not None
    is_open = scene.action.secrecy is Secrecy.OPEN and public is not None
    await reply(interaction, public if public and is_open else own, private=not is_open)
    if public and not is_open:
        await post(interaction, public, Button(say("publish"), PublishTrace(scene.entry.id)))
    await refresh(interaction, scene)
    await notify_watchers(interaction, scene)


@on(PublishTrace)
async def publish_trace(interaction: Interaction, press: PublishTrace) -> None:
    ignore_double_tap(interaction)
    scene = await look(interaction, press.entry)
    if card := trace(scene.table, scene.thread, scene.entry, None):
        await reply(interaction, card, private=False)


def _is_correctable(entry: Entry, thread: Thread) -> bool:
    action = thread.action(entry.id)
    return (
        entry is action.entry and not action.is_undone and corrections.is_correctable(action.event)
    )


@command("corregir", suggest={"accion": lambda typing: _offer(typing, _is_correctable)})
async def corregir(interaction: Interaction, cambio: str, accion: str | None = None) -> None:
    scene = await look(interaction)
    if scene.is_gm or accion:
        entry_id = await journal.pick(interaction, scene, _is_correctable, accion)
    else:
        entry_id = corrections.own_last_roll(scene)
    fixed = await rewind(interaction, scene, entry_id, lambda t: corrections.correct(t, cambio))
    await show(interaction, fixed)


async def rewind(interaction: Interaction, here: Scene, entry_id: int, use_case: UseCase) -> Scene:
    """Runs a use case that takes an entry back, naming whatever stands in its way."""
    try:
        return await run(interaction, use_case, entry_id=entry_id, table_id=here.table.id)
    except (Blocked, undo.AmendedSince) as blocked:
        scene = await look(interaction, entry_id)
        obstacle = await in_time(interaction, _obstacle(interaction, scene, blocked))
        if obstacle is None or not scene.is_gm:
            raise
        raise Refusal(
            "undo-blocked-by", action=called(scene.table, *obstacle, scene.actor)
        ) from None


async def _obstacle(
    interaction: Interaction, scene: Scene, blocked: Blocked | undo.AmendedSince
) -> tuple[Thread, Entry] | None:
    if isinstance(blocked, undo.AmendedSince):
        return scene.thread, blocked.later
    # Once something between them has been undone, even an earlier action may hold a pool.
    after = 0 if blocked.culprit else scene.entry.sequence
    search = Search(scene.table.id, with_amendments=True, after=after)
    async for entry, thread in read(store_of(interaction).database, search):
        is_standing = undo.stands(entry, thread)
        is_other = thread.action(entry.id).id != scene.action.id
        if is_standing and is_other and any(map(blocked.is_caused_by, entry.changes)):
            return thread, entry
    return None
