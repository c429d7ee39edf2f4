"""One edit made to several sheets in one action: an NPC's copies, or the party."""

from collections.abc import Callable
from typing import Self

from bot.core.context import Attempt, Context, Result
from bot.core.events import Secrecy, SharedEvent
from bot.core.secrets import is_confided, secrecy_of_sheet
from bot.core.table import Character
from bot.core.view import Redactable, View
from bot.features.characters.sheets.play import Edited
from mechanics.refusal import Refusal


class GroupEdited(SharedEvent, Redactable, kind="group-edited"):
    shares_field = "edits"
    edits: tuple[Edited, ...]

    @property
    def has_secret_command(self) -> bool:
        return any(edit.has_secret_command for edit in self.edits)

    def redacted_for(self, view: View) -> Self:
        """Return only the viewer's own part of a secret edit."""
        return self.with_shares_of(view.controls) if view.is_confided else self


def controlled(ctx: Context, named: list[Character]) -> list[Character]:
    """Return these characters, if the actor controls them all and they are of one kind."""
    characters = [ctx.controlled_character(character.who) for character in named]
    if len({character.owner is None for character in characters}) > 1:
        raise Refusal("group-mixed")
    return characters


def edit_each(
    ctx: Attempt,
    characters: list[Character],
    edit: Callable[[Character], Result],
    kind: type[GroupEdited],
) -> Result:
    """Make an edit to each character, as one action of the given kind if there are several."""
    results = [edit(character) for character in characters]
    if len(results) == 1:
        return results[0]
    edits = tuple(result.event for result in results if isinstance(result.event, Edited))
    table = ctx.table.with_characters(*(each.after for each in edits))
    # A public card that left one of them out would tell whose the secret is.
    is_secret = any(is_confided(result.secrecy) for result in results)
    secrecy = Secrecy.CONFIDED if is_secret else secrecy_of_sheet(characters[0])
    return Result(table, kind(edits=edits), secrecy)
