"""Improving a character: with XP in Sistema D6, and by levels in Fantasía."""

from dataclasses import dataclass, replace
from functools import singledispatch

from bot.core.context import Attempt, Result
from bot.core.table import Character
from bot.features.sheets.groups import GroupEdited, chosen, edit_each
from bot.features.sheets.play import Edited, rewrite
from bot.games.d6.lines.advancement import read_upgrade
from bot.games.fantasia.lines.sheets import check_level_line
from bot.text.line import Line
from mechanics.d6 import advancement as d6
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.fantasia.advancement import Gain, level_up, next_level
from mechanics.fantasia.sheet import FantasiaSheet
from mechanics.refusal import Refusal
from mechanics.sheet import BaseSheet


@dataclass(frozen=True, kw_only=True)
class Improved(Edited, kind="improved"):
    upgrade: d6.Upgrade
    price: int


@dataclass(frozen=True, kw_only=True)
class Levelled(Edited, kind="levelled"):
    gains: tuple[Gain, ...]


@dataclass(frozen=True, kw_only=True)
class GroupLevelled(GroupEdited, kind="group-levelled"):
    edits: tuple[Levelled, ...]


def improve(ctx: Attempt, text: str, name: str | None) -> Result:
    characters = chosen(ctx, name)
    return _improve(characters[0].sheet, ctx, characters, Line.read(text))


@singledispatch
def _improve(sheet: BaseSheet, ctx: Attempt, characters: list[Character], line: Line) -> Result:
    raise NotImplementedError(type(sheet))


@_improve.register(D6Sheet)
def _(sheet: D6Sheet, ctx: Attempt, characters: list[Character], line: Line) -> Result:
    character, *others = characters
    if others:
        raise Refusal("improve-one")
    upgrade = read_upgrade(line, sheet, ctx.rules_of(D6Rules))
    after = replace(character, sheet=d6.improve(sheet, upgrade))
    result = rewrite(ctx, character, after, line.note)
    return result.retold(Improved, upgrade=upgrade, price=d6.price(sheet, upgrade))


@_improve.register(FantasiaSheet)
def _(sheet: FantasiaSheet, ctx: Attempt, characters: list[Character], line: Line) -> Result:
    # Every sheet is checked before any die is drawn.
    for each in [FantasiaSheet.of(character.sheet) for character in characters]:
        check_level_line(line, each)
        next_level(each)
    ctx.require_gm()

    def edit(character: Character) -> Result:
        grown, gains = level_up(FantasiaSheet.of(character.sheet), ctx.dice)
        result = rewrite(ctx, character, replace(character, sheet=grown), line.note)
        return result.retold(Levelled, gains=gains)

    return edit_each(ctx, characters, edit, GroupLevelled)
