"""`/nota`."""

from collections.abc import Iterator
from dataclasses import replace

import discord

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.table import Character
from bot.features.amendments.secrets.cog import send_to_gms
from bot.features.story.notes import play as notes
from bot.features.story.notes.cards import (
    PAGE,
    DeleteNote,
    EditNote,
    NotesPage,
    NoteWritten,
    QuestsPage,
    SetQuest,
    ShowNote,
    WriteNote,
    edit_form,
    list_card,
    note_form,
)
from bot.features.story.notes.play import Noted, NoteEdited
from bot.gateway import drafts, suggestions
from bot.gateway.asking import load_context, store_of
from bot.gateway.declaring import amend_press
from bot.gateway.forms import form_file, send_form
from bot.gateway.journal import visible_actions
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import WATCHERS, run_and_redraw, run_and_show
from bot.gateway.taps import ignore_double_tap
from bot.gateway.uploads import keep_upload
from bot.reading import targets
from bot.reading.secrecy import secrecy_option_in
from bot.store import journal
from bot.store.batch import Outcome
from bot.store.journal import Only, Search
from bot.text.line import key
from bot.text.prose import asks_for_form
from bot.text.words import word_set
from bot.ui.card import Card, Form
from bot.ui.people import some_names
from bot.ui.uploads import NOTE_SIDE
from bot.ui.words import say
from mechanics.refusal import Refusal

# Leaves room in the id of a page's button.
_SEARCH_ROOM = 38
_GM = "gm"


def _suggest_readers(typing: suggestions.Typing) -> Iterator[suggestions.Suggestion]:
    if _GM.startswith(key(typing.text)):
        yield _GM, _GM
    yield from suggestions.suggest_name_list(typing)


@command("nota crear", suggest={"para": _suggest_readers}, is_prose=True)
async def create_note(
    interaction: Interaction,
    texto: str,
    para: str | None = None,
    titulo: str = "",
    mision: bool = False,
    imagen: discord.Attachment | None = None,
) -> None:
    if not asks_for_form(texto):
        await write_note(interaction, texto, para, titulo, mision, imagen)
    elif imagen:
        raise Refusal("picture-in-form")
    else:
        await open_note_form(interaction, WriteNote(para or ""), titulo, mision)


@on_press(WriteNote)
async def open_note_form(
    interaction: Interaction, press: WriteNote, title: str = "", is_quest: bool = False
) -> None:
    if not NoteWritten(press.readers).fits:
        raise Refusal("note-many-readers")
    draft = drafts.last_draft(interaction)
    await send_form(interaction, note_form(press.readers, draft, title, is_quest))


@on_press(NoteWritten)
async def take_note_form(interaction: Interaction, press: NoteWritten) -> None:
    text, title, quest = press.values[:3]
    await write_note(interaction, text, press.readers, title, bool(quest), form_file(interaction))


async def write_note(
    interaction: Interaction,
    text: str,
    readers: str | None = None,
    title: str = "",
    is_quest: bool = False,
    file: discord.Attachment | None = None,
) -> None:
    """Write a note and answer with its card. `readers` is the option `para`, as it was typed."""

    def write(ctx: Attempt, picture: str) -> Result:
        listed = readers.split(",") if readers else []
        others = [name for name in listed if not _is_gm(ctx, name)]
        characters = _parse_readers(ctx, ",".join(others))
        is_whisper = others != listed
        return notes.write(ctx, text, characters, title, is_quest, is_whisper, picture)

    # A refused note reopens with no readers, since they may be what was wrong.
    with drafts.keeping_draft(interaction, text, WriteNote()):
        if readers and (option := secrecy_option_in(f"{text} {title}")):
            raise Refusal("note-secrecy", text=option)

        await check_room_for_note(interaction)
        picture = await keep_upload(interaction, file, NOTE_SIDE, write) if file else ""
        await run_and_show(interaction, lambda ctx: write(ctx, picture))


async def check_room_for_note(interaction: Interaction) -> None:
    """Refuse someone who has written as many notes as a table keeps of one person."""
    ctx = await load_context(interaction)
    database = store_of(interaction).database
    if await journal.count_notes(database, ctx.table.id, ctx.actor.id) >= notes.MAX_NOTES:
        raise Refusal("notes-limit", limit=notes.MAX_NOTES)


def _is_gm(ctx: Context, name: str) -> bool:
    """Return whether a name means the GM. A player's character that is called so comes first."""
    taken = [key(character.name) for character in names.player_characters(ctx)]
    return key(name) in word_set("characters.gm") and key(name) not in taken


def _parse_readers(ctx: Context, option: str) -> list[Character] | None:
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


@on_press(EditNote)
async def edit_note(interaction: Interaction, press: EditNote) -> Form | None:
    if not press.values:
        note = notes.editable_note(await load_context(interaction, press.entry))
        return edit_form(note, press.entry)
    text, title = press.values[:2]

    def edit(ctx: Attempt, picture: str) -> Result:
        return notes.edit(ctx, text, title, picture)

    file = form_file(interaction)
    picture = await keep_upload(interaction, file, NOTE_SIDE, edit, press.entry) if file else ""
    await run_and_redraw(interaction, lambda ctx: edit(ctx, picture), press.entry)
    return None


async def tell_gms_of_whisper(interaction: Interaction, ctx: Outcome) -> None:
    """Send the GMs a note that is for them, when it is written and whenever it is edited."""
    note = ctx.action.event
    if (
        isinstance(note, Noted)
        and note.is_whisper
        and isinstance(ctx.entry.event, Noted | NoteEdited)
    ):
        await send_to_gms(interaction, ctx, "whisper-noted")


amend_press(SetQuest, lambda ctx, press: notes.set_quest(ctx, press.is_open))
amend_press(DeleteNote, lambda ctx, _: notes.delete(ctx))
WATCHERS.append(tell_gms_of_whisper)


@command("nota ver")
async def list_notes(interaction: Interaction, buscar: str = "") -> Card:
    if key(buscar) in word_set("characters.quests"):
        return await load_notes_page(interaction, QuestsPage(0, ""))
    return await load_notes_page(interaction, NotesPage(0, key(buscar)[:_SEARCH_ROOM]))


@on_press(NotesPage)
@on_press(QuestsPage)
async def load_notes_page(interaction: Interaction, page: NotesPage) -> Card:
    ctx = await load_context(interaction, page.after or None)
    search = Search(ctx.table.id, only=Only.NOTES)
    if page.after:
        search = replace(search, before=ctx.entry.sequence)

    found = []
    async for view in visible_actions(interaction, ctx, search):
        if notes.is_match(view, page.search, only_quests=isinstance(page, QuestsPage)):
            found.append(view)
        if len(found) > PAGE:
            break
    return list_card(found, page)
