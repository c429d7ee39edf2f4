"""A rulebook's topics. The text of each is the catalogue's message `rule-<game>-<name>`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.core.registry import System
from bot.ui.markup import Markup, join
from bot.ui.words import say


@dataclass(frozen=True)
class Subject:
    """A topic as its game lists it, before it is given a chapter."""

    name: str
    # The fields of the game's rules that change how it is played.
    settings: Sequence[str] = ()
    # Names that the bot already knows it by, besides the entry's own `.words`.
    spellings: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Topic:
    game: System
    chapter: str
    subject: Subject

    @property
    def id(self) -> str:
        return f"{self.game}-{self.subject.name}"

    @property
    def title(self) -> Markup:
        return say(f"rule-{self.id}")

    @property
    def chapter_title(self) -> Markup:
        return say(f"rule-chapter-{self.chapter}")

    @property
    def full_name(self) -> Markup:
        """Return the title with its game, since both games have an «Iniciativa»."""
        return say("rule-name", title=self.title, game=self.game)


def topics(game: System, chapters: Mapping[str, Iterable[Subject]]) -> list[Topic]:
    """Return a game's topics, from the subjects of each of its chapters."""
    return [Topic(game, chapter, each) for chapter, listed in chapters.items() for each in listed]


def rows(table: Iterable[tuple[str, str]]) -> Markup:
    """Return a table of two columns as a list, since Discord draws no tables."""
    return join(
        *[Markup(f"- {name[0].upper()}{name[1:]}: {text}") for name, text in table], by="\n"
    )


def spellings_for(spellings: Mapping[str, str], *codes: str) -> list[str]:
    """Return the spellings that stand for any of these codes."""
    return [spelling for spelling, code in spellings.items() if code in codes]
