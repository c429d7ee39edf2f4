"""`/ficha ver`, its tabs and its menus."""

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.purse import is_purse_name
from bot.features.characters.sheets.cards import OpenTab, Tab
from bot.features.characters.sheets.cog import EVEN_RETIRED
from bot.features.characters.sheets.commands import improve_these
from bot.features.combat.attacks.cards import Arm
from bot.features.combat.attacks.picker import targets_card
from bot.features.inventory.gear.cards import purse_card
from bot.features.shortcuts.controls import play as controls
from bot.features.shortcuts.controls.cards import Do, sheet_tab
from bot.features.shortcuts.controls.play import Verb
from bot.features.shortcuts.panel.play import button_character
from bot.gateway.asking import load_context, run_use_case
from bot.gateway.declaring import card_command, card_press
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction, reply, update_message
from bot.gateway.showing import show_outcome
from bot.gateway.taps import ignore_double_tap
from bot.ui.card import Card
from mechanics.refusal import Refusal


def render_sheet(ctx: Context, name: str | None) -> Card:
    if is_purse_name(ctx, name):
        return purse_card(ctx)
    return sheet_tab(ctx, names.find_own(ctx, name, retired=True), Tab.VALUES)


def render_tab(ctx: Context, press: OpenTab) -> Card:
    character = names.find_by_id(ctx, press.character)
    ctx.require_control(character)
    return sheet_tab(ctx, character, press.tab)


card_command("ficha ver", render_sheet, "personaje", suggest=EVEN_RETIRED)
card_press(OpenTab, render_tab)


@on_press(Do)
async def use_menu(interaction: Interaction, press: Do) -> None:
    ctx = await load_context(interaction)
    character = button_character(ctx, press.character)
    tab = Tab.VALUES if press.verb in (Verb.IMPROVE, Verb.LIFT) else Tab.GEAR

    if press.verb is Verb.USE:
        if not Arm(character.id, character.id, line=press.value).fits:
            raise Refusal("button-gone")
        targets = targets_card(ctx, character, Arm(character.id, line=press.value))
        await reply(interaction, targets, private=True)
    elif press.verb is Verb.GIVE and not press.thing:
        if not controls.takers(ctx, character):
            raise Refusal("nobody-to-give")
        await update_message(interaction, sheet_tab(ctx, character, tab, gift=press.value))
    elif press.verb is Verb.COUNT:
        count = controls.picked_count(press.value)
        await update_message(interaction, sheet_tab(ctx, character, tab, press.thing, count))
    else:
        ignore_double_tap(interaction)
        ctx = await run_use_case(interaction, lambda ctx: _change_sheet(ctx, press))
        await update_message(
            interaction, sheet_tab(ctx, button_character(ctx, press.character), tab)
        )
        await show_outcome(interaction, ctx)


def _change_sheet(ctx: Attempt, press: Do) -> Result:
    if press.verb is Verb.IMPROVE:
        return improve_these(ctx, press.value, [button_character(ctx, press.character)])
    return controls.do(ctx, press.character, press.verb, press.thing, press.value)
