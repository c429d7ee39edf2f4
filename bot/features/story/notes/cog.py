"""`/nota`."""

from dataclasses import replace

from bot.core.context import Context
from bot.core.table import Character
from bot.features.story.notes import play as notes
from bot.features.story.notes.cards import (
    PAGE,
    DeleteNote,
    NotesPage,
    NoteWritten,
    ShowNote,
    WriteNote,
    list_card,
    note_form,
)
from bot.gateway import drafts, suggestions
from bot.gateway.asking import load_context, store_of
from bot.gateway.declaring import amend_press
from bot.gateway.forms import send_form
from bot.gateway.journal import visible_actions
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import run_and_redraw, run_and_show
from bot.gateway.taps import ignore_double_tap
from bot.reading import targets
from bot.reading.secrecy import secrecy_option_in
from bot.store import journal
from bot.store.journal import Only, Search
from bot.text.line import key
from bot.text.prose import asks_for_form
from bot.text.words import word_set
from bot.ui.card import Card
from bot.ui.people import some_names
from bot.ui.words import say
from mechanics.refusal import Refusal

# Leaves room in the id of a page's button.
_SEARCH_ROOM = 38


@command("nota crear", suggest={"para": suggestions.suggest_name_list}, is_prose=True)
async def create_note(interaction: Interaction, texto: str, para: str | None = None) -> None:
    if asks_for_form(texto):
        await open_note_form(interaction, WriteNote(para or ""))
    else:
        await _write_note(interaction, texto, para)


@on_press(WriteNote)
async def open_note_form(interaction: Interaction, press: WriteNote) -> None:
    if not NoteWritten(press.readers).fits:
        raise Refusal("note-many-readers")
    await send_form(interaction, note_form(press.readers, drafts.last_draft(interaction)))


@on_press(NoteWritten)
async def take_note_form(interaction: Interaction, press: NoteWritten) -> None:
    await _write_note(interaction, press.value, press.readers)


async def _write_note(interaction: Interaction, text: str, readers: str | None) -> None:
    # A refused note reopens with no readers, since they may be what was wrong.
    with drafts.keeping_draft(interaction, text, WriteNote()):
        if readers and (option := secrecy_option_in(text)):
            raise Refusal("note-secrecy", text=option)

        ctx = await load_context(interaction)
        database = store_of(interaction).database
        if await journal.count_notes(database, ctx.table.id, ctx.actor.id) >= notes.MAX_NOTES:
            raise Refusal("notes-limit", limit=notes.MAX_NOTES)
        await run_and_show(
            interaction, lambda ctx: notes.write(ctx, text, _parse_readers(ctx, readers))
        )


def _parse_readers(ctx: Context, option: str | None) -> list[Character] | None:
    """Return whom a note is for, or None for the whole table."""
    if not option:
        return []
    return (
        None if key(option) in word_set("characters.table") else targets.read_name_list(ctx, option)
    )


@on_press(ShowNote)
async def show_note(interaction: Interaction, press: ShowNote) -> None:
    ignore_double_tap(interaction)
    ctx = await run_and_redraw(interaction, lambda ctx: notes.show(ctx, press.values), press.entry)
    confirmation = say("note-shown", names=some_names(ctx.entry.event.subjects))
    await reply(interaction, Card([confirmation]), private=True)


amend_press(DeleteNote, lambda ctx, _: notes.delete(ctx))


@command("nota ver")
async def list_notes(interaction: Interaction, buscar: str = "") -> Card:
    return await load_notes_page(interaction, NotesPage(0, key(buscar)[:_SEARCH_ROOM]))


@on_press(NotesPage)
async def load_notes_page(interaction: Interaction, page: NotesPage) -> Card:
    ctx = await load_context(interaction, page.after or None)
    search = Search(ctx.table.id, only=Only.NOTES)
    if page.after:
        search = replace(search, before=ctx.entry.sequence)

    found = []
    async for view in visible_actions(interaction, ctx, search):
        if notes.is_match(view, page.search):
            found.append(view)
        if len(found) > PAGE:
            break
    return list_card(found, page)
