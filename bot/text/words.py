"""Load the spellings that the locale declares, from `locales/es/grammar/*.toml`."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from bot.text.line import fold

_CHOICE = re.compile(r"\(([^()]*\|[^()]*)\)")


@cache
def _sections() -> dict[str, Any]:
    """Return every file's tables, each under its file's name: `roll.toml` holds `roll.bonus`."""
    folder = files("bot") / "locales" / "es" / "grammar"
    return {
        f"{file.name.removesuffix('.toml')}.{name}": section
        for file in folder.iterdir()
        for name, section in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }


@cache
def spellings(section: str) -> dict[str, list[str]]:
    """Return each code of a section with its spellings. The first is the one that is shown."""
    return {code: _parse_spellings(text) for code, text in _sections()[section].items()}


@cache
def phrases(key: str) -> tuple[str, ...]:
    """Return a plain list of the locale's, such as `common.binding`, as it is written."""
    return tuple(_parse_spellings(_sections()[key]))


@cache
def word_set(key: str) -> frozenset[str]:
    """Return a plain list of the locale's, in lower case and with no accents."""
    return frozenset(map(fold, phrases(key)))


@cache
def codes(section: str) -> dict[str, str]:
    """Return the code of each spelling of a section, in lower case and with no accents."""
    return {fold(text): code for code, texts in spellings(section).items() for text in texts}


def _parse_spellings(text: str) -> list[str]:
    """Return the spellings in `por turno | (cada|en cada) turno`, which are three."""
    alternatives = " ".join(text.split()).split(" | ")
    return [spelling for written in alternatives for spelling in _expand_choices(written)]


def _expand_choices(written: str) -> list[str]:
    """Return a spelling with each of its choices made: `(cada|por) turno` gives two."""
    choice = _CHOICE.search(written)
    if choice is None:
        return [" ".join(written.split())]
    before, after = written[: choice.start()], written[choice.end() :]
    chosen = [before + part + after for part in choice[1].split("|")]
    return [spelling for text in chosen for spelling in _expand_choices(text)]
