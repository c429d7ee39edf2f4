"""`/perfil`."""

from bot.core import names
from bot.core.context import Context
from bot.features.characters.profiles.cards import (
    CastPage,
    ProfilePage,
    UploadPortrait,
    cast_card,
    profile_card,
)
from bot.features.characters.sheets.cog import edit_with_portrait
from bot.gateway import suggestions
from bot.gateway.asking import load_context
from bot.gateway.declaring import card_command, card_press
from bot.gateway.forms import form_file
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction
from bot.ui.card import Card, Form, Question
from bot.ui.words import say


def render_profile(ctx: Context, name: str | None) -> Card:
    """Return the named character's profile or, with no name, the cast."""
    return profile_card(ctx, names.find(ctx, name, retired=True)) if name else cast_card(ctx)


def render_page(ctx: Context, press: ProfilePage) -> Card:
    return profile_card(ctx, names.find_by_id(ctx, int(press.value or press.character)))


card_command(
    "perfil", render_profile, "personaje", suggest={"personaje": suggestions.suggest_anyone}
)
card_press(CastPage, lambda ctx, _: cast_card(ctx))
card_press(ProfilePage, render_page)


@on_press(UploadPortrait)
async def upload_portrait(interaction: Interaction, press: UploadPortrait) -> Form | None:
    ctx = await load_context(interaction)
    character = ctx.controlled_character(names.find_by_id(ctx, press.character).who)
    if file := form_file(interaction):
        await edit_with_portrait(interaction, "", names.unique_name(ctx, character), file)
        return None
    question = Question(say("picture-label"), "", 0, is_file=True)
    return Form(say("portrait-upload"), press, [question])
