"""What the bot has posted, and how it reads as text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from discord import ComponentType

from bot.ui.words import plain

Payload = dict[str, Any]
"""A JSON object of Discord's API."""

BUTTON = ComponentType.button.value
ROW = ComponentType.action_row.value
TEXT = ComponentType.text_display.value
MENUS = {
    ComponentType.string_select.value,
    ComponentType.user_select.value,
    ComponentType.channel_select.value,
}


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


@dataclass(frozen=True)
class Post:
    id: int
    channel: str
    only_for: str | None
    """Who sees it, if it is a private reply or a direct message."""
    ephemeral: bool
    content: str
    components: Sequence[Payload]
    embeds: Sequence[Payload] = ()
    files: Sequence[File] = ()
    pings: Sequence[str] = ()
    is_dangling: bool = False
    """Whether it is public and replies to a private message, which others see as deleted."""

    def lines(self) -> list[str]:
        parts = [
            plain("terminal-dangling") if self.is_dangling else "",
            self.content,
            *(part for embed in self.embeds for part in _embed_parts(embed)),
            *(part for component in self.components for part in _component_parts(component)),
            *(part for file in self.files for part in _file_parts(file)),
        ]
        return "\n".join(filter(None, parts)).splitlines()


def nested(components: Sequence[Payload]) -> Iterator[Payload]:
    """Every component, however deep, in reading order."""
    for component in components:
        yield component
        yield from nested(_children(component))


def label_of(control: Payload) -> str:
    emoji = (control.get("emoji") or {}).get("name")
    return " ".join(filter(None, [emoji, control.get("label")]))


def form_fields(form: Payload) -> dict[str, Payload]:
    """A form's controls by label, which is on the control itself or on a wrapper around it."""
    return {
        labelled["label"]: labelled.get("component", labelled)
        for labelled in nested(form["components"])
        if labelled.get("label")
    }


def form_lines(form: Payload) -> list[str]:
    lines = [plain("terminal-form", title=form["title"])]
    lines += [part["content"] for part in form["components"] if part["type"] == TEXT]
    for label, field in form_fields(form).items():
        lines.append(f"({label}: {_options(field) or field.get('value') or ''})")
    return "\n".join(lines).splitlines()


def _children(component: Payload) -> list[Payload]:
    accessory = [component["accessory"]] if "accessory" in component else []
    return [*component.get("components", ()), *accessory]


def _embed_parts(embed: Payload) -> Iterator[str]:
    yield embed.get("author", {}).get("name", "")
    if title := embed.get("title"):
        yield f"**{title}**"
    yield embed.get("description", "")
    for field in embed.get("fields", ()):
        yield f"**{field['name']}**"
        yield field["value"]
    if footer := embed.get("footer", {}).get("text"):
        yield f"-# {footer}"


def _component_parts(component: Payload) -> Iterator[str]:
    kind = component["type"]
    inner = [part for child in _children(component) for part in _component_parts(child)]
    if kind == BUTTON or kind in MENUS:
        menu = f"{{{component.get('placeholder') or ''}: {_options(component) or '…'}}}"
        control = f"[{label_of(component)}]" if kind == BUTTON else menu
        yield f"~~{control}~~" if component.get("disabled") else control
    elif kind == TEXT:
        yield component["content"]
    elif kind == ROW:
        yield " ".join(inner)
    else:
        yield from inner


def _options(menu: Payload) -> str:
    return " | ".join(
        label_of(option) + (" ✓" if option.get("default") else "")
        for option in menu.get("options", ())
    )


def _file_parts(file: File) -> Iterator[str]:
    yield f"📎 {file.name}"
    try:
        yield file.data.decode("utf-8-sig").rstrip()
    except UnicodeDecodeError:
        return  # a picture has only its name to show
