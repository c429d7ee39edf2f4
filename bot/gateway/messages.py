"""Turning a card into the arguments of a Discord message."""

import re
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from typing import Any

import discord
from discord import ui
from discord.utils import as_chunks

from bot.text.portraits import is_upload
from bot.ui.card import MENU_ROOM, ROOM, Button, Card, Menu
from bot.ui.markup import NO_BREAK, clip, flatten, mention, width
from bot.ui.pictures import Pictures

_CONTENT_ROOM = 2000
_FRAME_ROOM = 4000
_PING_WIDTH = 24
_BUTTONS_IN_A_ROW = 5
# Discord notifies no more people than this with one message.
MOST_PINGS = 100
# On a phone a portrait narrows what is beside it, so only the first lines are.
_LINES_BESIDE_PORTRAIT = 2
# The spaces at which no line should wrap: between a name and its number, or before a dot.
# Those in code are left alone, so that it can be copied.
_UNBREAKABLE_SPACE = re.compile(r" (?:(?<=[^\W\d] )(?=[+−]?\d)|(?=[·⏳]))(?![^`\n]*`)")


def message(card: Card, page: int = 0) -> dict[str, Any]:
    """Return the arguments that send a page of a card as a new message."""
    if card.portrait and is_upload(card.portrait):
        card = replace(card, portrait="")
    text = card.text
    if width(text) > card.room:
        card = card.page(page)
        text = card.text
    text = _UNBREAKABLE_SPACE.sub(NO_BREAK, text)
    content, embedded = (text, "") if card.is_framed else _split_for_embed(card, text)

    parts: dict[str, Any] = {}
    if card.pings:
        room = (_FRAME_ROOM if card.is_framed else _CONTENT_ROOM) - width(content)
        pinged = list(dict.fromkeys(card.pings))[: min(MOST_PINGS, room // _PING_WIDTH)]
        content += "\n" + " ".join(map(mention, pinged))
        parts["allowed_mentions"] = discord.AllowedMentions(
            users=list(map(discord.Object, pinged)), everyone=False, roles=False
        )
    if card.files:
        parts["files"] = [discord.File(BytesIO(file.content), file.name) for file in card.files]
    if card.is_framed:
        return parts | {"view": _framed_view(card, content)}

    parts["content"] = content
    if embedded or card.portrait:
        embed = discord.Embed(description=embedded or None, colour=card.tone and card.tone.value)
        parts["embed"] = embed.set_thumbnail(url=card.portrait or None)
    if card.buttons or card.menus:
        parts["view"] = _plain_view(card)
    return parts


def replacement(card: Card, page: int = 0) -> dict[str, Any]:
    """Return the arguments that make an existing message show a card. An edit notifies nobody."""
    blank = {"content": None, "embed": None, "view": None}
    parts = blank | message(replace(card, pings=()), page)
    parts["attachments"] = parts.pop("files", None) or []
    return parts


def _split_for_embed(card: Card, text: str) -> tuple[str, str]:
    """Return the part of a card's text that is the message's content, and the part to embed."""
    lines = text.split("\n")
    if card.overflows and not card.tone:
        # Someone's own words: the notification shows as many of them as it can.
        above = len(lines)
    elif card.tone or card.portrait:
        above = max(1, min(card.heading_lines, len(lines) - 1))
        if above > 1 and lines[above].startswith("-# "):
            # A row of a list stays with its small print.
            above -= 1
    else:
        return text, ""

    while above > 1 and width("\n".join(lines[:above])) > ROOM:
        above -= 1
    return "\n".join(lines[:above]), "\n".join(lines[above:])


def unframed(card: Card) -> Card:
    """Return a framed card as an ordinary message, since a framed one's notification is blank.

    A later edit, which notifies nobody, gives the message its frame.
    """
    return replace(card, is_framed=False, overflows=True) if card.is_framed else card


def with_pictures(card: Card, pictures: Pictures) -> Card:
    """Return the card with pictures for its dice, if they fit: each is as long as a sentence."""
    if not (card.pictured and pictures):
        return card

    headline, *lines = filter(None, card.lines)
    for digits, faces in card.pictured(pictures).items():
        lines = [
            line.removesuffix(digits) + faces if line.endswith(digits) else line for line in lines
        ]
    lines = [headline, *lines]
    return replace(card, lines=lines) if width("\n".join(lines)) <= card.room else card


def _plain_view(card: Card) -> ui.View:
    view = ui.View(timeout=None)
    for item in (*map(_menu, card.menus), *map(_button, card.buttons)):
        view.add_item(item)
    # Presses are routed by id. A view that is stopped is sent, but not kept in memory.
    view.stop()
    return view


def _framed_view(card: Card, text: str) -> ui.LayoutView:
    frame: ui.Container[ui.LayoutView] = ui.Container(accent_colour=card.tone and card.tone.value)
    lines = text.split("\n")
    if card.portrait:
        beside = "\n".join(lines[:_LINES_BESIDE_PORTRAIT])
        frame.add_item(ui.Section(beside, accessory=ui.Thumbnail(card.portrait)))
        del lines[:_LINES_BESIDE_PORTRAIT]
    if lines:
        frame.add_item(ui.TextDisplay("\n".join(lines)))

    if card.tabs:
        frame.add_item(ui.ActionRow(*map(_button, card.tabs)))
    for menu in card.menus:
        frame.add_item(ui.ActionRow(_menu(menu)))
    for row in as_chunks(card.buttons, _BUTTONS_IN_A_ROW):
        frame.add_item(ui.ActionRow(*map(_button, row)))

    view = ui.LayoutView(timeout=None).add_item(frame)
    view.stop()
    return view


def _button(button: Button) -> ui.Button[Any]:
    return ui.Button(
        style=discord.ButtonStyle[button.style],
        label=label(button.label, 80),
        custom_id=button.press.id,
        disabled=button.is_disabled,
    )


def _menu(menu: Menu) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=label(option.label),
            value=option.value,
            description=label(option.description) if option.description else None,
            default=option.is_chosen,
        )
        for option in menu.options[:MENU_ROOM]
    ]
    return ui.Select(
        custom_id=menu.press.id,
        placeholder=label(menu.prompt),
        options=options,
        # Discord refuses a menu that is required and may be left empty.
        required=not menu.takes_many,
        min_values=0 if menu.takes_many else 1,
        max_values=len(options) if menu.takes_many else 1,
    )


@lru_cache(maxsize=1024)
def label(markup: str, room: int = 100) -> str:
    """Return a text fit for a button or a menu, which show no Markdown."""
    return clip(flatten(markup), room)
