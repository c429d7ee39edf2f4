"""The buttons, menus and forms of the guided builder."""

from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.core.view import View
from bot.features.characters.builder import drafts as builder
from bot.features.characters.builder.cards import (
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
    presets,
    shown_line,
)
from bot.features.characters.sheets import play as sheets
from bot.gateway.asking import count_once, look, run
from bot.gateway.forms import answers, ask
from bot.gateway.registry import chosen, on
from bot.gateway.sending import Interaction, reply, update
from bot.gateway.showing import announce, drawn
from bot.ui.steps import NewCharacter


async def start(interaction: Interaction, ctx: Context, name: str, player: int = 0) -> None:
    await reply(interaction, builder_card(builder.begin(ctx, name, player), player), private=True)


@on(NewCharacter)
async def ask_name(interaction: Interaction, press: NewCharacter) -> None:
    await ask(interaction, name_form())


@on(NameGiven)
async def name_given(interaction: Interaction, press: NameGiven) -> None:
    ctx = await look(interaction)
    await start(interaction, ctx, builder.given_name(ctx, answers(interaction)[0]))


@on(Build)
async def build(interaction: Interaction, press: Build) -> None:
    ctx, picked = await look(interaction), [press.edit, *chosen(interaction)]
    further = picked.pop().removeprefix(FURTHER) if picked[-1].startswith(FURTHER) else ""
    draft = builder.revise(ctx, builder.read_draft(ctx, _line(interaction)), picked)
    await update(interaction, builder_card(draft, press.player, press.step, further))


@on(Preset)
async def preset(interaction: Interaction, press: Preset) -> None:
    ctx = await look(interaction)
    _, line = presets(ctx.table.rules.kind)[press.number]
    draft = builder.remade(ctx, builder.read_draft(ctx, _line(interaction)), line)
    await update(interaction, builder_card(draft, press.player, -1))


@on(AskFor)
async def ask_for(interaction: Interaction, press: AskFor) -> None:
    await ask(interaction, key_form(press, *builder.answers_in(_line(interaction), press.key)))


@on(Answered)
async def answered(interaction: Interaction, press: Answered) -> None:
    ctx = await look(interaction)
    draft = builder.read_draft(ctx, _line(interaction))
    draft = builder.answered(ctx, draft, press.key, *answers(interaction))
    await update(interaction, builder_card(draft, press.player, press.step))


@on(Finish)
async def finish(interaction: Interaction, press: Finish) -> None:
    count_once(interaction)
    player = None
    if press.player and interaction.guild:
        member = await interaction.guild.fetch_member(press.player)
        player = member.id, member.display_name

    def create(ctx: Attempt) -> Result:
        description = builder.read_draft(ctx, _line(interaction)).description
        return sheets.create(ctx, replace(description, is_forced=press.is_forced), player)

    ctx = await run(interaction, create)
    await update(interaction, drawn(View.of(ctx, ctx.actor)))
    await announce(interaction, ctx)


def _line(interaction: Interaction) -> str:
    assert interaction.message is not None
    return shown_line(interaction.message.content)
