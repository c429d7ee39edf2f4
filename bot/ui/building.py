"""The steps of the guided builder, and those that a schema's groups of scores make."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from bot.core.games import AnyGame
from bot.core.stored import Sheet
from bot.ui.card import Option
from bot.ui.facts import adjective
from bot.ui.markup import Markup, join, number
from bot.ui.words import has_message, say, score_name
from mechanics.schema import ScoreGroup

# A message has five rows, and the buttons take one.
_MENUS_A_STEP = 4
_MOST_OPTIONS = 25


@dataclass(frozen=True, slots=True)
class Choice:
    """A menu. The value of each option is an edit: a line that `/ficha editar` would take."""

    prompt: str
    options: Sequence[Option]
    # For a menu in which many options can be ticked: the edit that undoes them all.
    clears: str = ""


@dataclass(frozen=True, slots=True)
class Step:
    title: Markup
    lines: Sequence[Markup | None]
    choices: Sequence[Choice] = ()
    # Buttons, as a label and the edit that it makes.
    edits: Sequence[tuple[Markup, str]] = ()
    # Buttons, as a label and the key whose form it opens.
    forms: Sequence[tuple[Markup, str]] = ()


def group_steps(game: AnyGame, sheet: Sheet, group: ScoreGroup) -> list[Step]:
    """Return the steps that set a group of scores, with a few menus in each."""
    title, help_text = say(f"builder-{group.key}"), _meaning(sheet, group.key)
    # Overspending is told among the sheet's problems.
    points = game.schema.unspent(sheet).get(group.key, -1)
    left = say("builder-left", count=points) if points >= 0 else None
    if group.values == range(2) and not group.own_values:
        return [Step(title, [help_text, left], [_ticked_menu(title, sheet, group)])]

    steps = []
    count = ceil(len(group.codes) / _MENUS_A_STEP)
    for start, end in pairwise(len(group.codes) * step // count for step in range(count + 1)):
        shown, later = group.codes[start:end], group.codes[end:]
        meanings = [_meaning(sheet, code) for code in shown]
        coming = say("builder-later", names=[*map(score_name, later)]) if later else None
        menus = [score_menu(sheet, group, code) for code in shown]
        steps.append(Step(title, [help_text, *meanings, coming, left], menus))
    return steps


def score_menu(sheet: Sheet, group: ScoreGroup, code: str) -> Choice:
    """Return the menu of the values that one score may take."""
    options = [
        Option(
            join(
                join(score_name(code), number(value), by=" "),
                adjective(sheet.kind, group.key, value),
            ),
            f"{code}={value}",
            is_chosen=value == sheet.scores.get(code, 0),
        )
        for value in _offered(group.values_of(code), sheet.scores.get(code, 0))
    ]
    return Choice(score_name(code), options)


def _offered(values: range, current: int) -> list[int]:
    """Return the values of a menu. Of too many, it has those near the current one and a spread."""
    if len(values) <= _MOST_OPTIONS:
        return list(values)
    near = [value for value in range(current - 6, current + 7) if value in values]
    stride = 5 * ceil(len(values) / 55)
    return sorted({*near, *values[::stride], values[-1]})


def _ticked_menu(prompt: str, sheet: Sheet, group: ScoreGroup) -> Choice:
    """Return one menu for a whole group whose scores are either 0 or 1."""
    options = [
        Option(score_name(code), f"{code}=1", _meaning(sheet, code), code in sheet.scores)
        for code in group.codes
    ]
    return Choice(prompt, options, clears=" ".join(f"{code}=0" for code in group.codes))


def _meaning(sheet: Sheet, code: str) -> Markup | None:
    """Return the game's explanation of a score or of a group, if it has one."""
    message = f"meaning-{sheet.kind}-{code}"
    return say(message) if has_message(message) else None
