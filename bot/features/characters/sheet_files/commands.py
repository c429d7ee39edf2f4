"""What `/ficha importar` does: the file is read here, and its character handed to a use case."""

from dataclasses import replace

from bot.core import names
from bot.core.context import Attempt, Result
from bot.features.characters.sheet_files import play as imports
from bot.features.characters.sheet_files.format import files_of, read_character, write_character
from bot.features.resources.effects.uses import with_uses_spent_on
from bot.text.documents import Node

MAX_MEGABYTES = 2


def add(ctx: Attempt, document: Node, player: tuple[int, str] | None) -> Result:
    """Add the character in a file: for a player or, if the file says so, as a hidden NPC."""
    character, is_npc = read_character(document, ctx.table.rules)
    return imports.add(ctx, character, player, is_npc and player is None)


def overwrite(ctx: Attempt, document: Node, name: str) -> Result:
    """Replace a sheet with a file's. As in any edit, pools, uses and conditions do not change."""
    before = names.find_own(ctx, name)
    in_file, _ = read_character(document, ctx.table.rules)
    sheet = files_of(ctx.game.rules.kind).with_left_out(ctx.game, in_file.sheet, before.sheet)
    sheet = with_uses_spent_on(ctx.game, sheet, before.sheet)
    taken = replace(in_file, sheet=sheet.with_play_state_of(before.sheet))
    # Compared as files, which leave out the bookkeeping that two equal states may differ in.
    has_other_state = write_character(in_file, ctx.game) != write_character(taken, ctx.game)
    return imports.overwrite(ctx, before, taken, has_other_state)
