"""Going up a level."""

from dataclasses import replace

from bot.core.context import Attempt, Result
from bot.core.descriptions import Improvement
from bot.core.table import Character
from bot.features.characters.sheets.groups import GroupEdited, edit_each
from bot.features.characters.sheets.play import Edited, rewrite
from bot.games.fantasia.equipping import receive
from mechanics.fantasia.advancement import Gain, level_up, next_level
from mechanics.fantasia.sheet import FantasiaSheet


class Levelled(Edited, kind="levelled"):
    gains: tuple[Gain, ...]


class GroupLevelled(GroupEdited, kind="group-levelled"):
    edits: tuple[Levelled, ...]


def improve(ctx: Attempt, characters: list[Character], wanted: Improvement) -> Result:
    """Take each of these characters up one level. Only the GM may.

    The upgrade lists, for each of them, the orders for what that level brings.
    """
    # Every sheet is checked before any die is drawn.
    for sheet in [FantasiaSheet.of(character.sheet) for character in characters]:
        next_level(sheet)
    ctx.require_gm()
    assert isinstance(wanted.upgrade, list)
    brought = {each.id: orders for each, orders in zip(characters, wanted.upgrade, strict=True)}

    def edit(character: Character) -> Result:
        grown, gains = level_up(FantasiaSheet.of(character.sheet), ctx.dice)
        if orders := brought[character.id]:
            grown = receive(ctx.game, grown, orders)
        result = rewrite(ctx, character, replace(character, sheet=grown), wanted.reason)
        return result.with_event_kind(Levelled, gains=gains)

    return edit_each(ctx, characters, edit, GroupLevelled)
