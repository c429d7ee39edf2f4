"""Spend the counted uses of things, and bring them back when their clock moves."""

from dataclasses import replace

from bot.core.equipping import find_held
from bot.core.games import AnyGame, game_of
from bot.core.stored import Sheet
from bot.core.table import Character, Table
from bot.features.resources.effects.stacks import shortage_refusal
from mechanics.pools import Period
from mechanics.refusal import Refusal
from mechanics.things import Thing, Uses


def spend_use(game: AnyGame, user: Character, thing: Thing) -> tuple[Character, Uses | None]:
    """Take one of a thing's uses, or refuse. Return its user, and its uses if they are counted."""
    held = find_held(game, user.sheet, thing) if thing.uses else None
    if held is None or held.thing.uses is None:
        return user, None
    uses = held.thing.uses
    if not held.thing.count:
        raise shortage_refusal(user, held.name, 0)
    if not uses.left:
        raise Refusal("no-uses-left", name=user.name, thing=held.name, period=uses.period)

    uses = replace(uses, used=uses.used + 1)
    return replace(user, sheet=game.put(user.sheet, replace(held.thing, uses=uses))), uses


def with_uses_spent_on(game: AnyGame, sheet: Sheet, before: Sheet) -> Sheet:
    """Return a sheet whose things have spent the uses that they had on the one it replaces."""
    for held in list(game.belongings(sheet)):
        if held.thing.uses and (had := find_held(game, before, held.thing)):
            sheet = game.put(sheet, held.thing.with_uses_spent_by(had.thing))
    return sheet


def restored(game: AnyGame, character: Character, *periods: Period) -> Character:
    """Return a character with the pools and the uses that these periods restore."""
    sheet = character.sheet
    for period in periods:
        sheet = sheet.restored(period)
    for held in game.belongings(character.sheet):
        uses = held.thing.uses
        if uses and uses.period in periods:
            uses = replace(uses, used=0, refills=uses.refills + 1)
            sheet = game.put(sheet, replace(held.thing, uses=uses))
    return character if sheet is character.sheet else replace(character, sheet=sheet)


def restore_everyone(table: Table, period: Period) -> Table:
    """Return the table with a period's pools and uses restored for everyone, absent or not."""
    game = game_of(table.rules)
    return table.with_characters(*(restored(game, c, period) for c in table.characters.values()))
