"""`/equipo`."""

from collections.abc import Iterator

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.table import Character
from bot.features.characters.sheets.cog import being_edited, edit_previews
from bot.features.dice.rolls.cards import Keep
from bot.features.inventory.gear import play as gear
from bot.features.inventory.gear import reading
from bot.gateway.declaring import (
    action_command,
    amend_press,
)
from bot.gateway.suggestions import Suggestion, Typing, anyone, explained
from bot.ui.effects import stack
from bot.ui.markup import escape


def put(ctx: Attempt, text: str, listed: str | None, is_secret: bool = False) -> Result:
    return gear.put(ctx, reading.equipment(ctx, text, listed, is_secret))


def remove(ctx: Attempt, text: str, listed: str | None) -> Result:
    return gear.remove(ctx, reading.removal(ctx, text, listed))


def give(ctx: Attempt, text: str, to: str, acting_as: str | None) -> Result:
    return gear.give(ctx, reading.gift(ctx, text, to, acting_as))


def keep(ctx: Attempt) -> Result:
    # The question about a doubtful name is only for whoever may press the button.
    gear.buyer_of(ctx)
    return gear.keep(ctx, reading.bought(ctx))


def suggest_new(typing: Typing) -> Iterator[Suggestion]:
    def edit(ctx: Context, character: Character, line: str) -> Character:
        orders = reading.equipment(ctx, line, names.spelt(ctx, character)).orders
        return gear.equipped(ctx, character, orders)

    return edit_previews(typing, edit, "examples-gear")


def suggest_held(typing: Typing) -> Iterator[Suggestion]:
    held = gear.belongings(typing.at_table, being_edited(typing))
    lines = [gear.called(each, held) for each in gear.matching(held, typing.text)]
    return ((escape(line), line) for line in lines)


def suggest_gift(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    giver = names.own(ctx, typing.options.get("como") or None)
    held, count = reading.being_given(ctx, typing.text, giver)
    for each in held:
        if each.thing.is_carried and each.thing.count:
            yield explained(f"{count or 1} {each.name}", stack(each.name, each.thing.count))


amend_press(Keep, lambda ctx, _: keep(ctx))
action_command(
    "equipo dar", give, "objeto", "a", "como", suggest={"objeto": suggest_gift, "a": anyone}
)
action_command(
    "equipo poner", put, "objeto", "personaje", "secreto", suggest={"objeto": suggest_new}
)
action_command("equipo quitar", remove, "objeto", "personaje", suggest={"objeto": suggest_held})
