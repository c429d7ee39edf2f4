"""`/panel`."""

from bot.core.context import Context
from bot.core.table import Character
from bot.features.combat.attacks.cards import Arm
from bot.features.combat.attacks.picker import targets_card
from bot.features.dice.requests.waiting import roll_or_answer
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.recent import recent_rolls
from bot.features.shortcuts.macros import play as macros
from bot.features.shortcuts.panel import play as panel
from bot.features.shortcuts.panel import reading
from bot.features.shortcuts.panel.cards import (
    Pair,
    RollLine,
    RollMacro,
    more_scores_card,
    pairs_card,
    panel_card,
)
from bot.gateway.asking import load_context
from bot.gateway.calls import Call, command_named
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, reply, show_next_step
from bot.gateway.taps import ignore_double_tap
from bot.ui.card import Card


@command("panel")
async def show_panel(interaction: Interaction, personaje: str | None = None) -> Card:
    ctx = await load_context(interaction)
    return await _load_panel(interaction, ctx, rolls.find_roller(ctx, personaje))


async def _load_panel(interaction: Interaction, ctx: Context, character: Character | None) -> Card:
    # Its buttons roll in public, so a secret line has no place among them.
    recent = await recent_rolls(interaction, ctx, character)
    public = {each.entry: each.rolled for each in recent if not each.is_secret}
    return panel_card(character, ctx.table.rules, ctx.actor.macros, public)


@on_press(Pair)
async def show_pairs(interaction: Interaction, press: Pair) -> None:
    ctx = await load_context(interaction)
    character = panel.button_character(ctx, press.character)
    if press.score.isdecimal():
        card = more_scores_card(character, ctx.table.rules, int(press.score))
    elif press.score:
        card = pairs_card(character, ctx.table.rules, press.score)
    else:
        card = await _load_panel(interaction, ctx, character)
    await show_next_step(interaction, card)


@on_press(RollLine)
async def roll_line(interaction: Interaction, press: RollLine) -> None:
    ignore_double_tap(interaction)
    await roll_or_answer(
        interaction, lambda ctx: reading.roll_line(ctx, press.character, press.command, press.line)
    )


@on_press(RollMacro)
async def roll_macro(interaction: Interaction, press: RollMacro) -> None:
    ignore_double_tap(interaction)
    ctx = await load_context(interaction)
    name = macros.find(ctx, press.name or press.value)
    if isinstance(ctx.actor.macros[name], str):
        # A question about an older macro has buttons, which need a command to answer.
        interaction.extras["call"] = Call(command_named(interaction, "tirar"), {"tirada": name})
    if attacker := reading.macro_attacker(ctx, press.character, name):
        card = targets_card(ctx, attacker, Arm(attacker.id, line=name))
        await reply(interaction, card, private=True)
    else:
        await roll_or_answer(
            interaction, lambda ctx: reading.roll_macro(ctx, press.character, name)
        )
