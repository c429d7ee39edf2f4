"""What the bot has posted, and how it reads as text."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from discord import ComponentType

from bot.ui.markup import NO_BREAK
from bot.ui.words import say_plain

# A JSON object of Discord's API.
Payload = dict[str, Any]

_ROW = ComponentType.action_row.value
UPLOAD = ComponentType.file_upload.value
BUTTON = ComponentType.button.value
MENUS = {ComponentType.string_select.value, ComponentType.user_select.value}


@dataclass(frozen=True)
class File:
    name: str
    data: bytes


@dataclass(frozen=True)
class Picture:
    """A picture that a message shows by its link."""

    url: str
    # Whether the link was to an attachment that has been deleted.
    is_broken: bool

    @property
    def label(self) -> str:
        """The name of its file, marked if the link is broken."""
        name = self.url.partition("?")[0].rpartition("/")[2]
        return say_plain("demo-broken-link", name=name) if self.is_broken else name


@dataclass(frozen=True)
class Post:
    """A message, as those who can see it do."""

    id: int
    channel: str
    # Who sees it, if it is a private reply or a direct message.
    only_for: str | None
    ephemeral: bool
    content: str
    components: Sequence[Payload]
    embeds: Sequence[Payload] = ()
    files: Sequence[File] = ()
    pings: Sequence[str] = ()
    # Whether it is public and replies to a private message, which others see as deleted.
    is_dangling: bool = False
    # The name that it appears under, unless that is the bot's own, and a webhook's portrait.
    author: str | None = None
    portrait: Picture | None = None
    pictures: Sequence[Picture] = ()

    @property
    def text(self) -> str:
        """All that it says, however it is laid out."""
        framed = [each["content"] for each in nested(self.components) if "content" in each]
        embedded = [part for embed in self.embeds for part in _embed_parts(embed)]
        return "\n".join(filter(None, [self.content, *embedded, *framed])).replace(NO_BREAK, " ")

    def lines(self) -> list[str]:
        """Return the message as the console shows it, with its controls and its files."""
        rows = [each for each in nested(self.components) if each["type"] == _ROW]
        parts = [
            say_plain("terminal-dangling") if self.is_dangling else "",
            self._byline(),
            self.text,
            *(f"🖼️ {picture.label}" for picture in self.pictures),
            *(" ".join(map(_control_text, row["components"])) for row in rows),
            *(part for file in self.files for part in _file_parts(file)),
        ]
        return "\n".join(filter(None, parts)).splitlines()

    def _byline(self) -> str:
        if self.portrait:
            return say_plain("demo-portrait", name=self.author, picture=self.portrait.label)
        return f"🎭 {self.author}" if self.author else ""


def nested(components: Sequence[Payload]) -> Iterator[Payload]:
    """Yield every component, however deep, in reading order."""
    for component in components:
        yield component
        yield from nested(component.get("components", ()))


def embedded_pictures(embeds: Sequence[Payload]) -> list[Payload]:
    """Return the thumbnails and images of these embeds, each of which has a `url`."""
    return [embed[key] for embed in embeds for key in ("thumbnail", "image") if embed.get(key)]


def framed_pictures(components: Sequence[Payload]) -> list[Payload]:
    """Return the thumbnails and gallery items of these components, each of which has a `url`."""
    holders = []
    for component in nested(components):
        holders += [component.get("accessory", {}), *component.get("items", ())]
    return [holder["media"] for holder in holders if "media" in holder]


def label_of(control: Payload) -> str:
    """Return the emoji and the label of a button or of a menu's option."""
    emoji = (control.get("emoji") or {}).get("name")
    return " ".join(filter(None, [emoji, control.get("label")]))


def form_fields(form: Payload) -> dict[str, Payload]:
    """Return a form's fields, by their labels."""
    return {
        labelled["label"]: labelled["component"]
        for labelled in form["components"]
        if "label" in labelled
    }


def form_lines(form: Payload) -> list[str]:
    """Return a form as the console shows it."""
    lines = [say_plain("terminal-form", title=form["title"])]
    for label, field in form_fields(form).items():
        lines.append(f"({label}: {_options_text(field) or field.get('value') or ''})")
    return "\n".join(lines).splitlines()


def _embed_parts(embed: Payload) -> Iterator[str]:
    if title := embed.get("title"):
        yield f"**{title}**"
    yield embed.get("description", "")
    for field in embed.get("fields", ()):
        yield f"**{field['name']}**"
        yield field["value"]
    if footer := embed.get("footer", {}).get("text"):
        yield f"-# {footer}"


def _control_text(control: Payload) -> str:
    if control["type"] == BUTTON:
        text = f"[{label_of(control)}]"
    else:
        text = f"{{{control.get('placeholder') or ''}: {_options_text(control) or '…'}}}"
    return f"~~{text}~~" if control.get("disabled") else text


def _options_text(menu: Payload) -> str:
    return " | ".join(
        label_of(option) + (" ✓" if option.get("default") else "")
        for option in menu.get("options", ())
    )


def _file_parts(file: File) -> Iterator[str]:
    yield f"📎 {file.name}"
    # A picture has only its name to show.
    with suppress(UnicodeDecodeError):
        yield file.data.decode("utf-8-sig").rstrip()
