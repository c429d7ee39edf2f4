"""`/ficha` and `/mejorar`."""

from collections.abc import Callable, Iterator
from functools import partial

import discord

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.registry import System
from bot.core.secrets import is_public
from bot.core.table import Character
from bot.features.characters.sheets import commands
from bot.features.characters.sheets import play as sheets
from bot.features.characters.sheets.cards import (
    BringBack,
    SheetPage,
    edit_preview,
    list_card,
    sheet_card,
)
from bot.gateway import suggestions
from bot.gateway.asking import load_context, run_use_case
from bot.gateway.declaring import action_command, action_press, list_command
from bot.gateway.portraits import portrait_url
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.showing import run_and_show, show_outcome
from bot.gateway.suggestions import Suggestion, Typing, previews
from bot.gateway.syntax import Syntax
from bot.gateway.taps import ignore_double_tap
from bot.gateway.uploads import keep_upload
from bot.reading.sheets import dialect, edited, improvement_of
from bot.ui.card import Card
from bot.ui.style import style_of
from bot.ui.uploads import PORTRAIT_SIDE
from bot.ui.words import say

EVEN_RETIRED = {"personaje": partial(suggestions.suggest_own, retired=True)}


def being_edited(typing: Typing) -> Character:
    """Return the character whose sheet the line that is being typed is for."""
    return commands.chosen(typing.at_table, typing.given("personaje"))[0]


def _lacks_character(typing: Typing) -> bool:
    """Return whether a GM is typing the line before saying whose sheet it is for."""
    ctx = typing.at_table
    return ctx.is_gm and not typing.given("personaje") and not ctx.active_character


def _examples_alone(typing: Typing, samples: str) -> Iterator[Suggestion]:
    lines = typing.game_examples(samples)
    return previews(typing.text, lambda _: "", lines, typing.completions)


def suggest_edit(typing: Typing) -> Iterator[Suggestion]:
    def edit(ctx: Context, before: Character, line: str) -> Character:
        return edited(commands.read_edit(ctx, before, line), ctx.game, before, ctx.at)

    return edit_previews(typing, edit, "examples-edit")


def edit_previews(
    typing: Typing,
    edit: Callable[[Context, Character, str], Character],
    samples: str,
) -> Iterator[Suggestion]:
    """Suggest lines, each with what it would change on the sheet."""
    ctx = typing.at_table
    if _lacks_character(typing):
        return _examples_alone(typing, samples)
    before = being_edited(typing)

    def preview_line(line: str) -> str:
        return edit_preview(before, edit(ctx, before, line), ctx.table.rules)

    return previews(typing.text, preview_line, typing.game_examples(samples), typing.completions)


def upgrade_syntax(game: System) -> list[Syntax]:
    grammar = dialect(game).upgrade
    return [Syntax([grammar])] if grammar else []


def suggest_upgrade(typing: Typing) -> Iterator[Suggestion]:
    if _lacks_character(typing):
        return _examples_alone(typing, "examples-improve")
    game = typing.at_table.game
    sheet = being_edited(typing).sheet
    upgrades = style_of(game.rules.kind).upgrades
    if upgrades is None:
        raise game.lacks_part()

    def preview_line(line: str) -> str:
        return upgrades.describe(game, sheet, improvement_of(line, game, [sheet]).upgrade)

    lines = upgrades.offers(game, sheet)
    bare = [line.removeprefix("dote ") for line in lines] if typing.text.strip() else []
    return previews(typing.text, preview_line, [*lines, *bare])


@command(
    "ficha editar",
    suggest={"cambios": suggest_edit},
    syntax=lambda game: [Syntax([dialect(game).grammars.edit])],
)
async def edit_sheet(
    interaction: Interaction,
    cambios: str,
    personaje: str | None = None,
    imagen: discord.Attachment | None = None,
) -> None:
    if imagen:
        await edit_with_portrait(interaction, cambios, personaje, imagen)
    else:
        await run_and_show(interaction, lambda ctx: commands.edit(ctx, cambios, personaje))


async def edit_with_portrait(
    interaction: Interaction, line: str, name: str | None, file: discord.Attachment
) -> None:
    """Give a character an uploaded portrait. A player's is then posted, which gives it a link."""

    def edit(ctx: Attempt, picture: str) -> Result:
        return commands.edit_with_portrait(ctx, line, name, picture)

    picture = await keep_upload(interaction, file, PORTRAIT_SIDE, edit)
    ctx = await run_use_case(interaction, lambda ctx: edit(ctx, picture))
    await show_outcome(interaction, ctx)

    character = ctx.existing_character(ctx.entry.event.subjects[0])
    if character.portrait != picture:
        # It waits for the GM's approval.
        return
    if not is_public(ctx.action.secrecy):
        kept = Card([say("portrait-kept", name=character.name)], picture=picture)
        await reply(interaction, kept, private=True)
    elif not await portrait_url(interaction, ctx.table.id, character):
        await reply(interaction, Card([say("portrait-unposted")], picture=picture), private=True)


action_command("ficha usar", sheets.use, "personaje", suggest=EVEN_RETIRED)
list_command("ficha lista", list_card, code="sheets")
action_command("ficha retirar", sheets.retire, "personaje")
action_command(
    "mejorar",
    commands.improve,
    "mejora",
    "personaje",
    suggest={"mejora": suggest_upgrade},
    syntax=upgrade_syntax,
)
action_press(BringBack, lambda ctx, _: sheets.bring_back(ctx))


@on_press(SheetPage)
async def show_sheet_page(interaction: Interaction, press: SheetPage) -> None:
    ctx = await load_context(interaction)
    character = names.find_by_id(ctx, press.character)
    ctx.require_control(character)
    card = sheet_card(ctx.table, character, press.is_shown)
    if press.is_shown:
        ignore_double_tap(interaction)
        await reply(interaction, card, private=False, page=press.page)
    else:
        await turn_page(interaction, card, press.page)
