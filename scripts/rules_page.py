"""Writes docs/es/reglas.md from the entries of `/regla`: uv run scripts/rules_page.py"""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from bot.core.registry import PUBLISHED
from bot.features.reference.rulebook.cards import entry
from bot.features.reference.rulebook.search import every_topic
from bot.ui.words import say, term

PAGE = Path(__file__).parent.parent / "docs" / "es" / "reglas.md"


def page() -> str:
    blocks = [say("rule-page-opening"), *_games()]
    return "\n\n".join(blocks) + "\n"


def _games() -> Iterator[str]:
    for system in PUBLISHED:
        yield f"## {term(system)}"
        topics = [topic for topic in every_topic().values() if topic.game is system]
        for title, chapter in groupby(topics, lambda topic: topic.chapter_title):
            yield f"### {title}"
            for topic in chapter:
                yield f"#### {topic.title}"
                yield _paragraphs(entry(topic, None))


def _paragraphs(lines: list[str]) -> str:
    """Discord breaks at every line; a page needs a blank one, except within a list."""
    return re.sub(r"(?m)^(- .*\n)\n(?=- )", r"\1", "\n\n".join(lines))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
