"""`/ficha ver`, its tabs and its menus."""

from functools import partial

from bot.core import names
from bot.core.context import Attempt, Result
from bot.features.characters.sheets.commands import improve_these
from bot.features.combat.attacks.cards import Arm
from bot.features.combat.attacks.picker import targets_card
from bot.features.shortcuts.controls import play as controls
from bot.features.shortcuts.controls.cards import Do, OpenTab, Tab, sheet_tab
from bot.features.shortcuts.controls.play import Verb
from bot.features.shortcuts.panel.play import own
from bot.gateway import suggestions
from bot.gateway.asking import load_context, run_use_case
from bot.gateway.registry import command, on_press, selected_values
from bot.gateway.sending import Interaction, reply, turn_page, update_message
from bot.gateway.showing import show_outcome
from bot.gateway.taps import ignore_double_tap
from mechanics.refusal import Refusal


@command("ficha ver", suggest={"personaje": partial(suggestions.own, retired=True)})
async def ver(interaction: Interaction, personaje: str | None = None) -> None:
    ctx = await load_context(interaction)
    character = names.own(ctx, personaje, retired=True)
    await reply(interaction, sheet_tab(ctx, character, Tab.VALUES), private=True)


@on_press(OpenTab)
async def open_tab(interaction: Interaction, press: OpenTab) -> None:
    ctx = await load_context(interaction)
    character = names.of_button(ctx, press.character)
    ctx.require_control(character)
    await turn_page(interaction, sheet_tab(ctx, character, press.tab), max(press.page, 0))


@on_press(Do)
async def do(interaction: Interaction, press: Do) -> None:
    ctx, picked = await load_context(interaction), selected_values(interaction)[0]
    character = own(ctx, press.character)
    tab = Tab.VALUES if press.verb is Verb.IMPROVE else Tab.GEAR
    # A menu keeps what was picked in it until its message is redrawn.
    if press.verb is Verb.USE:
        step = Arm(character.id, line=picked)
        if not Arm(character.id, character.id, line=picked).fits:
            raise Refusal("button-gone")
        await update_message(interaction, sheet_tab(ctx, character, tab))
        await reply(interaction, targets_card(ctx, character, step), private=True)
    elif press.verb is Verb.GIVE and not press.thing:
        if not controls.takers(ctx, character):
            raise Refusal("nobody-to-give")
        await update_message(interaction, sheet_tab(ctx, character, tab, gift=picked))
    else:
        ignore_double_tap(interaction)
        ctx = await run_use_case(interaction, lambda ctx: _done(ctx, press, picked))
        await update_message(interaction, sheet_tab(ctx, own(ctx, press.character), tab))
        await show_outcome(interaction, ctx)


def _done(ctx: Attempt, press: Do, picked: str) -> Result:
    if press.verb is Verb.IMPROVE:
        return improve_these(ctx, picked, [own(ctx, press.character)])
    return controls.do(ctx, press.character, press.verb, press.thing, picked)
