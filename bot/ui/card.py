"""A message, before it is Discord's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.ui.markup import width
from bot.ui.presses import Press
from bot.ui.words import say

# Under Discord's 2,000, with room for a page's number and a note.
ROOM = 1800
MENU_ROOM = 25

Style = Literal["primary", "secondary", "success", "danger"]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    press: Press
    style: Style = "secondary"


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    description: str | None = None
    is_chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    prompt: str
    press: Press
    options: Sequence[Option]
    takes_many: bool = False


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Card:
    """Lines, labels and prompts are Markdown with users' text escaped. Empty lines are left out."""

    lines: Sequence[str | None]
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    files: Sequence[File] = ()
    portrait: str = ""
    # The ids of the users who are to be notified; no other mention is.
    pings: Sequence[int] = ()
    # For a card that may outgrow a message: the press that shows each of its pages.
    turn_to: Callable[[int], Press] | None = field(default=None, compare=False)

    @property
    def text(self) -> str:
        return "\n".join(filter(None, self.lines))

    def page(self, number: int = 0) -> "Card":
        """As much as fits in a message. Every page begins with the first line."""
        if width(self.text) <= ROOM:
            return self
        head, *rest = self.text.split("\n")
        pages = [[head]]
        for line in rest:
            if width("\n".join([*pages[-1], line])) > ROOM and len(pages[-1]) > 1:
                pages.append([head])
            pages[-1].append(line)
        number = min(number, len(pages) - 1)
        if self.turn_to is None:
            return replace(self, lines=[*pages[0], "…"])
        buttons = [
            Button(say(label), self.turn_to(to))
            for label, to in (("page-previous", number - 1), ("page-next", number + 1))
            if 0 <= to < len(pages)
        ]
        footer = say("page-number", number=number + 1, total=len(pages))
        return replace(self, lines=[*pages[number], footer], buttons=[*self.buttons, *buttons])


@dataclass(frozen=True, slots=True)
class Question:
    label: str
    example: str
    room: int
    is_required: bool = True
    answer: str = ""


@dataclass(frozen=True, slots=True)
class Form:
    """Sending it is its `press`, which is routed like a button's."""

    title: str
    press: Press
    questions: Sequence[Question]
