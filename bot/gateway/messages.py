"""A card as the arguments of a message."""

import re
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.ui.card import MENU_ROOM, Button, Card, Menu
from bot.ui.markup import NO_BREAK, clip, flatten, mention, width
from bot.ui.pictures import Pictures

_CONTENT_ROOM, _PING_WIDTH, _MOST_PINGS = 2000, 24, 100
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
    pings = list(dict.fromkeys(card.pings))
    if pings:
        # Discord notifies a hundred at most, and they must fit beside the card.
        pings = pings[: min(_MOST_PINGS, (_CONTENT_ROOM - width(text)) // _PING_WIDTH)]
        text += "\n" + " ".join(map(mention, pings))
    if card.files:
        parts["files"] = [discord.File(BytesIO(file.content), file.name) for file in card.files]
    if card.is_framed:
        parts["view"] = _frame(card, text)
    elif card.tone and not pings and (lines := text.split("\n", _ABOVE_EMBED))[1:]:
        parts["content"] = "\n".join(lines[:-1])
        parts["embed"] = discord.Embed(description=lines[-1], colour=card.tone.value)
        if card.portrait:
            parts["embed"].set_thumbnail(url=card.portrait)
    elif card.portrait and not card.tone:
        parts["embed"] = discord.Embed(description=text).set_thumbnail(url=card.portrait)
    else:
        parts["content"] = text
    if (card.buttons or card.menus) and not card.is_framed:
        parts["view"] = _controls(card)
    if pings:
        users = [discord.Object(user_id) for user_id in pings]
        parts["allowed_mentions"] = discord.AllowedMentions(
            users=users, everyone=False, roles=False
        )
    return parts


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
        min_values=0 if menu.takes_many else 1,
        max_values=len(options) if menu.takes_many else 1,
    )


@lru_cache(maxsize=1024)
def label(markup: str, room: int = 100) -> str:
    return clip(flatten(markup), room)
