"""`/perfil`."""

from bot.core import names
from bot.core.context import Context
from bot.features.characters.profiles.cards import (
    CastPage,
    PickProfile,
    ProfilePage,
    cast_card,
    profile_card,
)
from bot.gateway import suggestions
from bot.gateway.declaring import card_command, card_press
from bot.ui.card import Card


def render_profile(ctx: Context, name: str | None) -> Card:
    """Return the named character's profile or, with no name, the cast."""
    return profile_card(ctx, names.find(ctx, name, retired=True)) if name else cast_card(ctx)


card_command(
    "perfil", render_profile, "personaje", suggest={"personaje": suggestions.suggest_anyone}
)
card_press(CastPage, lambda ctx, _: cast_card(ctx))
card_press(ProfilePage, lambda ctx, page: profile_card(ctx, names.find_by_id(ctx, page.character)))
card_press(PickProfile, lambda ctx, pick: profile_card(ctx, names.find_by_id(ctx, int(pick.value))))
