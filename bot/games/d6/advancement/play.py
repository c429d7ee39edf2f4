"""Improving a character with XP."""

from dataclasses import replace

from bot.core.context import Attempt, Result
from bot.core.table import Character
from bot.features.sheets.play import Edited, rewrite
from bot.games.d6.lines.advancement import read_upgrade
from bot.text.line import Line
from mechanics.d6 import advancement as d6
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal


class Improved(Edited, kind="improved"):
    upgrade: d6.Upgrade
    price: int


def improve(ctx: Attempt, characters: list[Character], line: Line) -> Result:
    character, *others = characters
    if others:
        raise Refusal("improve-one")
    sheet = D6Sheet.of(character.sheet)
    upgrade = read_upgrade(line, sheet, ctx.rules_of(D6Rules), ctx.table.library)
    after = replace(character, sheet=d6.improve(sheet, upgrade))
    result = rewrite(ctx, character, after, line.note)
    return result.retold(Improved, upgrade=upgrade, price=d6.price(sheet, upgrade))
