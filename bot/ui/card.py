"""Cards and forms: what a message shows, with nothing of Discord's library in it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field, replace
from enum import Enum
from textwrap import wrap
from typing import Literal, NamedTuple

from bot.core.table import Member
from bot.ui.markup import spoilers_by_line, width
from bot.ui.pictures import Pictures
from bot.ui.presses import Press
from bot.ui.words import say
from mechanics.frozen import frozen

# Under Discord's 2,000, with room for a page's number and a note.
ROOM = 1800
# Likewise, under the 4,000 of a message that is made of components alone.
FRAMED_ROOM = 3800
MENU_ROOM = 25

Style = Literal["primary", "secondary", "success", "danger"]


class Tone(Enum):
    """A card's colour, which only repeats what its words say."""

    SUCCESS = 0x2EA86B
    FAILURE = 0xD9484B
    NEUTRAL = 0x6F86B3
    HORROR = 0x7A1022
    MADNESS = 0x7B4FC9

    @staticmethod
    def of(success: bool | None) -> "Tone":
        """Return the colour of a verdict, which is None for a roll that has no difficulty."""
        if success is None:
            return Tone.NEUTRAL
        return Tone.SUCCESS if success else Tone.FAILURE

    @staticmethod
    def of_all(verdicts: Iterable[bool | None]) -> "Tone":
        """Return the colour of several verdicts, which is neutral unless they all agree."""
        distinct = set(verdicts)
        return Tone.of(distinct.pop()) if len(distinct) == 1 else Tone.NEUTRAL


@frozen(slots=True)
class Button:
    label: str
    press: Press
    style: Style = "secondary"
    # It keeps its place, greyed out, and cannot be pressed.
    is_disabled: bool = False


@frozen(slots=True)
class Option:
    label: str
    value: str
    description: str | None = None
    is_chosen: bool = False


@frozen(slots=True)
class Menu:
    prompt: str
    press: Press
    options: Sequence[Option]
    takes_many: bool = False


@frozen(slots=True)
class File:
    name: str
    content: bytes


class Source(NamedTuple):
    """The action that a private card shows, the card that the action is on, and who reads it."""

    card_id: int
    action_id: int
    reader: Member


@frozen(slots=True)
class Card:
    """Lines, labels and prompts are Markdown with users' text escaped. Empty lines are left out."""

    lines: Sequence[str | None]
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    files: Sequence[File] = field(default=(), compare=False)
    # A link, or the key of an upload, which is shown only if Discord already has it.
    portrait: str = ""
    tone: Tone | None = None
    # How many lines stay above its embed. A notification shows no embed, and a reader may hide it.
    heading_lines: int = 2
    # For each text of dice that ends a line, the same with pictures for its faces.
    pictured: Callable[[Pictures], Mapping[str, str]] | None = field(default=None, compare=False)
    # Whether it is drawn with components alone, which a message cannot go back from.
    is_framed: bool = False
    # Whether it keeps a framed card's room with no frame, by running over into an embed.
    overflows: bool = False
    # A row of buttons apart from the others, in a framed card.
    tabs: Sequence[Button] = ()
    # The ids of the users who are to be notified; no other mention is.
    pings: Sequence[int] = ()
    # For a card that may outgrow a message: the press that shows each of its pages.
    turn_to: Callable[[int], Press] | None = field(default=None, compare=False)
    # Set on a private copy of an action's card, so that its message can be kept up to date.
    source: Source | None = field(default=None, compare=False)
    # The key of an upload to attach. The gateway makes a file of it.
    picture: str = ""

    @property
    def text(self) -> str:
        return "\n".join(filter(None, self.lines))

    @property
    def presses(self) -> list[Press]:
        """Return the press of each menu, and of each button that can be pressed."""
        live = [button.press for button in self.buttons if not button.is_disabled]
        return live + [menu.press for menu in self.menus]

    @property
    def room(self) -> int:
        """Return how much text fits in one message of this card."""
        return FRAMED_ROOM if self.is_framed or self.overflows else ROOM

    def pages(self) -> list[list[str]]:
        """Split the text into pages that each begin with its first line."""
        head, *rest = self.text.split("\n")
        room = self.room - width(head) - 1

        pages = [[head]]
        used = 0
        for line in rest:
            for piece in _wrap_line(line, room):
                if used and used + width(piece) > room:
                    pages.append([head])
                    used = 0
                pages[-1].append(piece)
                used += width(piece) + 1
        return pages

    def page(self, number: int = 0) -> "Card":
        """Return one page of the card, with buttons for the others if it has `turn_to`."""
        if width(self.text) <= self.room:
            return self
        pages = self.pages()
        number = max(0, min(number, len(pages) - 1))
        if self.turn_to is None:
            return replace(self, lines=[*pages[0], "…"])
        buttons = page_buttons(self.turn_to, number, len(pages))
        footer = say("page-number", number=number + 1, total=len(pages))
        return replace(self, lines=[*pages[number], footer], buttons=[*self.buttons, *buttons])


def page_buttons(turn_to: Callable[[int], Press], number: int, total: int) -> list[Button]:
    """Return «Anterior» and «Siguiente», for the pages that there are."""
    turns = ("page-previous", number - 1), ("page-next", number + 1)
    return [Button(say(label), turn_to(to)) for label, to in turns if 0 <= to < total]


def _wrap_line(line: str, room: int) -> list[str]:
    """Return a line in pieces that each fit in a page."""
    if width(line) <= room:
        return [line]
    indent = "> " if line.startswith("> ") else ""
    pieces = wrap(line.removeprefix(indent), max(room, 8) // 2, break_on_hyphens=False)
    # The pieces may fall on different pages, so each covers its own part of a spoiler.
    return [indent + piece for piece in spoilers_by_line("\n".join(pieces)).split("\n")]


@frozen(slots=True)
class Question:
    """One field of a form. `room` is its longest answer, and `answer` what it starts with."""

    label: str
    example: str
    room: int
    is_required: bool = True
    answer: str = ""
    is_long: bool = False
    # With options it is a menu, and its answer is their values, with commas between them.
    options: Sequence[Option] = ()
    takes_many: bool = False
    # Whether it asks for a file, whose id is then its answer.
    is_file: bool = False


@frozen(slots=True)
class Form:
    """A pop-up form. Its answers come back as the values of its `press`."""

    title: str
    press: Press
    questions: Sequence[Question]
