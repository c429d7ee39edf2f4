"""One edit made to several sheets in one action: an NPC's copies, or the party."""

from collections.abc import Callable

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event
from bot.core.secrets import secrecy_of_sheet
from bot.core.table import Character
from bot.features.sheets.play import Edited
from bot.text.line import Line
from mechanics.refusal import Refusal


class GroupEdited(Event, kind="group-edited"):
    shares = "edits"
    edits: tuple[Edited, ...]


def chosen(ctx: Context, text: str | None) -> list[Character]:
    """The actor's active character, or all of those named."""
    named = [names.own(ctx)] if text is None else names.several(ctx, text)
    characters = [ctx.controlled(character.who) for character in named]
    if len({character.owner is None for character in characters}) > 1:
        raise Refusal("group-mixed")
    return characters


def edit_each(
    ctx: Attempt,
    characters: list[Character],
    edit: Callable[[Character], Result],
    kind: type[GroupEdited],
) -> Result:
    results = [edit(character) for character in characters]
    if len(results) == 1:
        return results[0]
    edits = tuple(result.event for result in results if isinstance(result.event, Edited))
    table = ctx.table.with_characters(*(each.after for each in edits))
    return Result(table, kind(edits=edits), secrecy_of_sheet(characters[0]))


def improve(ctx: Attempt, text: str, listed: str | None) -> Result:
    return ctx.game.improve(ctx, chosen(ctx, listed), Line.read(text))
