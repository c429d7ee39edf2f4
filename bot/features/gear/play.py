"""Putting things on a sheet and taking them off."""

from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.core.table import Character
from bot.features.sheets.groups import GroupEdited, chosen, edit_each
from bot.features.sheets.play import Edited, rewrite
from bot.text.gear import Belonging
from bot.text.line import Line, key
from mechanics.refusal import Refusal

_NAMED = 12


class Equipped(Edited, kind="equipped"):
    pass


class GroupEquipped(GroupEdited, kind="group-equipped"):
    edits: tuple[Equipped, ...]


def equipped(ctx: Context, character: Character, line: Line) -> Character:
    return replace(character, sheet=ctx.game.equip(character.sheet, line))


def put(ctx: Attempt, text: str, name: str | None) -> Result:
    characters, line = chosen(ctx, name), Line.read(text)
    after = {each.id: equipped(ctx, each, line) for each in characters}

    def edit(before: Character) -> Result:
        return rewrite(ctx, before, after[before.id], line.note).retold(Equipped)

    lacking = [each for each in characters if after[each.id] != each]
    return edit_each(ctx, lacking or characters, edit, GroupEquipped)


def remove(ctx: Attempt, text: str, name: str | None) -> Result:
    characters, line = chosen(ctx, name), Line.read(text)
    holding = [each for each in characters if matching(belongings(ctx, each), line.body)]
    return edit_each(ctx, holding or characters, lambda c: _remove(ctx, c, line), GroupEquipped)


def _remove(ctx: Attempt, before: Character, line: Line) -> Result:
    held = belongings(ctx, before)
    if not held:
        raise Refusal("gear-none", name=before.name)
    found = matching(held, line.body) if key(line.body) else []
    if not found:
        raise Refusal("gear-not-held", name=before.name, all=[h.name for h in held[:_NAMED]])
    if len(found) > 1:
        raise Refusal("gear-which", fixes=[called(each, held) for each in found])
    sheet = ctx.game.unequip(before.sheet, found[0].slot)
    return rewrite(ctx, before, replace(before, sheet=sheet), line.note).retold(Equipped)


def belongings(ctx: Context, character: Character) -> list[Belonging]:
    return list(ctx.game.belongings(character.sheet))


def matching(held: list[Belonging], text: str) -> list[Belonging]:
    """Those with just that name; failing that, those with a word that so begins."""
    wanted = key(text)
    return (
        [each for each in held if wanted == key(each.name)]
        or [each for each in held if wanted == each.slot]
        or [each for each in held if wanted in each.aliases]
        or [each for each in held if f" {wanted}" in f" {key(each.name)}"]
    )


def called(belonging: Belonging, held: list[Belonging]) -> str:
    """What to type for it alone: an item and a spell may share a name."""
    return belonging.name if len(matching(held, belonging.name)) == 1 else belonging.slot
