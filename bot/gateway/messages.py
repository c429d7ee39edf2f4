"""A card as the arguments of a message."""

import re
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.ui.card import MENU_ROOM, ROOM, Button, Card, Menu
from bot.ui.markup import NO_BREAK, clip, flatten, mention, width
from bot.ui.pictures import Pictures

_CONTENT_ROOM, _FRAME_ROOM, _PING_WIDTH = 2000, 4000, 24
# Discord notifies no more people than this with one message.
MOST_PINGS = 100
_BESIDE_PORTRAIT = 2
# A notification shows no embed, and a reader may hide them: the verdict and whose it is stay out.
_ABOVE_EMBED = 2
# No line wraps between a name and its number, or before a dot. Code is left fit to be copied.
_TIED = re.compile(r" (?:(?<=[^\W\d] )(?=[+−]?\d)|(?=[·⏳]))(?![^`\n]*`)")


def message(card: Card, page: int = 0) -> dict[str, Any]:
    if width(text := card.text) > card.room:
        card = card.page(page)
        text = card.text
    text, parts = _TIED.sub(NO_BREAK, text), dict[str, Any]()
    if card.files:
        parts["files"] = [discord.File(BytesIO(file.content), file.name) for file in card.files]
    content, embedded = (text, "") if card.is_framed else _split(card, text)
    room = (_FRAME_ROOM if card.is_framed else _CONTENT_ROOM) - width(content)
    pings = list(dict.fromkeys(card.pings))[: min(MOST_PINGS, room // _PING_WIDTH)]
    if pings:
        content += "\n" + " ".join(map(mention, pings))
    if card.is_framed:
        parts["view"] = _frame(card, content)
    else:
        parts["content"] = content
        if embedded or card.portrait:
            embed = discord.Embed(
                description=embedded or None, colour=card.tone and card.tone.value
            )
            parts["embed"] = embed.set_thumbnail(url=card.portrait or None)
    if (card.buttons or card.menus) and not card.is_framed:
        parts["view"] = _controls(card)
    if pings:
        users = [discord.Object(user_id) for user_id in pings]
        parts["allowed_mentions"] = discord.AllowedMentions(
            users=users, everyone=False, roles=False
        )
    return parts


def _split(card: Card, text: str) -> tuple[str, str]:
    """Return the part of a card's text that is the message's content, and the part to embed."""
    lines = text.split("\n")
    if card.overflows and not card.tone:
        # Someone's own words: the notification shows as many of them as it can.
        above = len(lines)
    elif card.tone or card.portrait:
        above = max(1, min(_ABOVE_EMBED, len(lines) - 1))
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
    """A picture is as long as a sentence, so a card that they would not fit keeps its digits."""
    if not (card.pictured and pictures):
        return card
    lines = [*filter(None, card.lines)]
    for digits, drawn in card.pictured(pictures).items():
        lines[1:] = [x.removesuffix(digits) + drawn if x.endswith(digits) else x for x in lines[1:]]
    return replace(card, lines=lines) if width("\n".join(lines)) <= card.room else card


def replacement(card: Card, page: int = 0) -> dict[str, Any]:
    """The arguments that make an existing message show a card. An edit notifies nobody."""
    blank = {"content": None, "embed": None, "view": None}
    parts = blank | message(replace(card, pings=()), page)
    parts["attachments"] = parts.pop("files", None) or []
    return parts


def _controls(card: Card) -> ui.View:
    view = ui.View(timeout=None)
    for item in (*map(_menu, card.menus), *map(_button, card.buttons)):
        view.add_item(item)
    # Presses are routed by id. A view that is stopped is sent, but not kept in memory.
    view.stop()
    return view


def _frame(card: Card, text: str) -> ui.LayoutView:
    """On a phone a portrait narrows what is beside it, so only the first lines are."""
    frame: ui.Container[ui.LayoutView] = ui.Container(accent_colour=card.tone and card.tone.value)
    lines = text.split("\n")
    if card.portrait:
        frame.add_item(
            ui.Section("\n".join(lines[:_BESIDE_PORTRAIT]), accessory=ui.Thumbnail(card.portrait))
        )
        del lines[:_BESIDE_PORTRAIT]
    if lines:
        frame.add_item(ui.TextDisplay("\n".join(lines)))
    rows: list[list[ui.Item[Any]]] = [[*map(_button, card.tabs)]] if card.tabs else []
    rows += [[_menu(each)] for each in card.menus]
    rows += [[*map(_button, card.buttons[at : at + 5])] for at in range(0, len(card.buttons), 5)]
    for row in rows:
        frame.add_item(ui.ActionRow(*row))
    view = ui.LayoutView(timeout=None).add_item(frame)
    view.stop()
    return view


def _button(button: Button) -> ui.Button[Any]:
    style = discord.ButtonStyle[button.style]
    return ui.Button(style=style, label=label(button.label, 80), custom_id=button.press.id)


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
    return clip(flatten(markup), room)
