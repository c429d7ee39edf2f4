"""`/ficha crear`, and the buttons, menus and forms of the guided builder."""

from collections.abc import Iterator
from dataclasses import replace

import discord

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.features.characters.sheets import commands
from bot.features.characters.sheets import play as sheets
from bot.features.characters.sheets.cards import draft_preview
from bot.features.shortcuts.builder import drafts as builder
from bot.features.shortcuts.builder.cards import (
    FURTHER,
    Answered,
    AskFor,
    Build,
    Finish,
    NameGiven,
    Preset,
    builder_card,
    key_form,
    name_form,
    shown_line,
)
from bot.features.shortcuts.builder.drafts import is_name_alone
from bot.features.shortcuts.builder.presets import preset_line
from bot.features.table.tables.cog import require_person
from bot.gateway.asking import load_context, run_once_per_message, run_use_case
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, pressed_message, reply, update_message
from bot.gateway.showing import own_card, post_public_card, run_and_show
from bot.gateway.suggestions import Suggestion, Typing, previews
from bot.gateway.syntax import Syntax
from bot.reading.sheets import described, dialect
from bot.ui.card import Card, Form
from bot.ui.steps import NewCharacter
from bot.ui.words import say


def suggest_sheet(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    rules = ctx.table.rules

    def preview_line(line: str) -> str:
        reading = commands.read_new(ctx, line)
        character = described(reading, ctx.game).character
        names.check_free(ctx, character.name)
        return say("sheet-guided") if is_name_alone(reading) else draft_preview(character, rules)

    return previews(
        typing.text, preview_line, typing.game_examples("examples-create"), typing.completions
    )


@command(
    "ficha crear",
    suggest={"datos": suggest_sheet},
    syntax=lambda game: [Syntax([dialect(game).grammars.new])],
)
async def create_sheet(
    interaction: Interaction, datos: str, jugador: discord.User | None = None
) -> None:
    player = require_person(jugador) if jugador else None
    ctx = await load_context(interaction)
    reading = commands.read_new(ctx, datos)
    if is_name_alone(reading):
        name = described(reading, ctx.game).character.name
        await _start_builder(interaction, ctx, name, jugador.id if jugador else 0)
    else:
        await run_and_show(interaction, lambda ctx: commands.create(ctx, datos, player))


async def _start_builder(
    interaction: Interaction, ctx: Context, name: str, player: int = 0
) -> None:
    await reply(interaction, builder_card(builder.begin(ctx, name, player), player), private=True)


@on_press(NewCharacter)
async def ask_name(interaction: Interaction, press: NewCharacter) -> Form:
    return name_form()


@on_press(NameGiven)
async def start_with_name(interaction: Interaction, press: NameGiven) -> None:
    ctx = await load_context(interaction)
    await _start_builder(interaction, ctx, builder.given_name(ctx, press.value))


@on_press(Build)
async def revise_draft(interaction: Interaction, press: Build) -> Card:
    ctx = await load_context(interaction)
    picked = [press.edit, *press.values]
    further = picked.pop().removeprefix(FURTHER) if picked[-1].startswith(FURTHER) else ""
    draft = builder.revise(ctx, builder.read_draft(ctx, _draft_line(interaction)), picked)
    return builder_card(draft, press.player, press.step, further)


@on_press(Preset)
async def apply_preset(interaction: Interaction, press: Preset) -> Card:
    ctx = await load_context(interaction)
    line = preset_line(ctx.game, press.number)
    draft = builder.remade(ctx, builder.read_draft(ctx, _draft_line(interaction)), line)
    return builder_card(draft, press.player, -1)


@on_press(AskFor)
async def open_answer_form(interaction: Interaction, press: AskFor) -> Form:
    return key_form(press, *builder.answers_in(_draft_line(interaction), press.key))


@on_press(Answered)
async def take_answer_form(interaction: Interaction, press: Answered) -> Card:
    ctx = await load_context(interaction)
    draft = builder.read_draft(ctx, _draft_line(interaction))
    draft = builder.answered(ctx, draft, press.key, *press.values)
    return builder_card(draft, press.player, press.step)


@on_press(Finish)
async def finish(interaction: Interaction, press: Finish) -> None:
    run_once_per_message(interaction)
    player = None
    if press.player and interaction.guild:
        member = await interaction.guild.fetch_member(press.player)
        player = member.id, member.display_name

    def create(ctx: Attempt) -> Result:
        description = builder.read_draft(ctx, _draft_line(interaction)).description
        return sheets.create(ctx, replace(description, is_forced=press.is_forced), player)

    ctx = await run_use_case(interaction, create)
    await update_message(interaction, own_card(ctx))
    await post_public_card(interaction, ctx)


def _draft_line(interaction: Interaction) -> str:
    """Return the draft, which is kept in the text of the builder's own message."""
    return shown_line(pressed_message(interaction).content)
