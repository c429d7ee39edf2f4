"""A character's public profile, and the cast. Neither shows a number of a sheet, or its notes."""

from functools import partial

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character
from bot.features.characters.sheets.cards import heading
from bot.text.portraits import is_upload
from bot.ui.card import Button, Card, Menu, Tone
from bot.ui.editing import EditProfile, edit_button
from bot.ui.markup import Markup, excerpt, join, quote
from bot.ui.people import character_options
from bot.ui.presses import Press
from bot.ui.words import say

_EXCERPT_ROOM = 80


class ProfilePage(Press, code="profile"):
    """A page of a profile. As a menu, its values are character ids."""

    character: int = 0
    page: int = 0


class CastPage(Press, code="cast"):
    page: int


class UploadPortrait(Press, code="portrait"):
    """The button that opens the form for a portrait, and that form too."""

    character: int


def profile_card(ctx: Context, character: Character) -> Card:
    """Return a character's profile, with «Editar» for whoever controls it."""
    lines = [say("profile-age", text=character.age)] if character.age else []
    if character.appearance:
        lines += [say("profile-appearance"), *quote(character.appearance)]
    if character.backstory:
        lines += [say("profile-backstory"), *quote(character.backstory)]
    if not lines:
        lines.append(say("profile-empty"))
    if character.is_hidden:
        lines.append(say("profile-unseen"))

    buttons = []
    if ctx.controls(character) and not character.is_retired:
        upload = Button(say("portrait-upload"), UploadPortrait(character.id))
        buttons = [edit_button(EditProfile(character.id)), upload]
    is_uploaded = is_upload(character.portrait)
    return Card(
        [_title(ctx, character), *lines],
        buttons,
        portrait="" if is_uploaded else character.portrait,
        picture=character.portrait if is_uploaded else "",
        tone=Tone.NEUTRAL,
        overflows=True,
        turn_to=partial(ProfilePage, character.id),
    )


def _title(ctx: Context, character: Character) -> Markup:
    nickname = say("profile-nickname", text=character.nickname) if character.nickname else None
    return join(heading(ctx.table, character), nickname)


def cast_card(ctx: Context) -> Card:
    """Return the players' characters, and then the NPCs that have appeared."""
    seen = [each for each in names.known_characters(ctx) if not each.is_hidden]
    cast = sorted(seen, key=lambda each: each.owner is None)
    rows = [join(_title(ctx, each), excerpt(each.appearance or "", _EXCERPT_ROOM)) for each in cast]
    options = character_options([each.who for each in cast])
    return Card(
        [say("cast-title", name=ctx.table.name), *(rows or [say("cast-empty")])],
        menus=[Menu(say("cast-open"), ProfilePage(), options)] if cast else [],
        turn_to=CastPage,
    )
