"""Spend the counted uses of things, and bring them back when their clock moves."""

from dataclasses import replace

from bot.core.games import AnyGame, game_of
from bot.core.table import Character, Table
from mechanics.pools import Period
from mechanics.refusal import Refusal
from mechanics.things import Thing, Uses


def spend_use(game: AnyGame, user: Character, thing: Thing) -> tuple[Character, Uses | None]:
    """Take one of a thing's uses, or refuse. Return its user, and its uses if they are counted."""
    for held in game.belongings(user.sheet):
        uses = held.thing.uses
        if uses and (held.thing.label, held.thing.is_carried) == (thing.label, thing.is_carried):
            if not (uses.left and held.thing.count):
                reason = "no-uses-left" if held.thing.count else "stack-short"
                raise Refusal(reason, name=user.name, thing=held.name, period=uses.period, count=0)
            uses = replace(uses, used=uses.used + 1)
            return replace(user, sheet=game.put(user.sheet, replace(held.thing, uses=uses))), uses
    return user, None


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
