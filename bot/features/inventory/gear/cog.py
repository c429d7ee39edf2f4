"""`/equipo`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.games import default_game
from bot.core.purse import find_own_holder, purse_word
from bot.core.registry import System
from bot.core.table import Character, sheet_of
from bot.features.characters.sheets.cog import being_edited, edit_previews
from bot.features.dice.rolls.cards import Keep
from bot.features.inventory.gear import play as gear
from bot.features.inventory.gear import reading
from bot.gateway.declaring import action_command, amend_press
from bot.gateway.suggestions import Suggestion, Typing, suggest_anyone, with_preview
from bot.gateway.syntax import Syntax
from bot.grammar.grammar import Grammar
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading import things
from bot.reading.thing_names import KNOWN
from bot.text.line import key
from bot.ui.effects import describe_stack
from bot.ui.markup import escape


def put(ctx: Attempt, text: str, listed: str | None, is_secret: bool = False) -> Result:
    return gear.put(ctx, reading.equipment(ctx, text, listed, is_secret))


def remove(ctx: Attempt, text: str, listed: str | None) -> Result:
    return gear.remove(ctx, reading.removal(ctx, text, listed))


def give(ctx: Attempt, text: str, to: str, acting_as: str | None) -> Result:
    return gear.give(ctx, reading.gift(ctx, text, to, acting_as))


def keep(ctx: Attempt, press: Keep) -> Result:
    # The question about a doubtful name is only for whoever may press the button.
    gear.buyer_of(ctx)
    return gear.keep(ctx, reading.bought(ctx))


def _held_thing_syntax(grammar: Grammar, game: System) -> list[Syntax]:
    return [Syntax([grammar])] if default_game(game).has_gear else []


def equipment_syntax(game: System) -> list[Syntax]:
    """Return the line of `/equipo poner`, whose form is for one thing."""
    if not default_game(game).has_gear:
        return []
    one_thing = things.dialect(game).grammar
    whole_line = reading.equipment_grammar(game)
    # The form knows the line's other slots, so that it writes `Carta a Elena` in quotes.
    other_slots = [slot for slot in whole_line.slots if not slot.subject]
    form = replace(one_thing, holes={**whole_line.holes, **one_thing.holes}).with_slots(
        *other_slots
    )

    def thing_names(ctx: Context, character: Character | None) -> Names:
        """Return the table's own things, and then the book's types if it has any."""
        entries = [*things.names_for(ctx.game, sheet_of(character))[KNOWN].entries]
        for slot in one_thing.slots:
            if slot.section == f"{game}-thing.type":
                entries += [(texts[0], code) for code, texts in slot.forms.items()]
        return {"thing.name": Vocabulary(lambda: entries)}

    return [Syntax([form, whole_line], names=thing_names)]


def suggest_new(typing: Typing) -> Iterator[Suggestion]:
    def edit(ctx: Context, character: Character, line: str) -> Character:
        orders = reading.equipment(ctx, line, names.unique_name(ctx, character)).orders
        return gear.equipped(ctx, character, orders)

    return edit_previews(typing, edit, "examples-gear")


def suggest_held(typing: Typing) -> Iterator[Suggestion]:
    held = gear.belongings(typing.at_table, being_edited(typing))
    lines = [gear.called(belonging, held) for belonging in gear.matching(held, typing.text)]
    return ((escape(line), line) for line in lines)


def suggest_gift(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    giver = find_own_holder(ctx, typing.given("como"))
    held, count = reading.being_given(ctx, typing.text, giver)
    for belonging in held:
        if belonging.thing.is_carried and belonging.thing.count:
            yield with_preview(
                f"{count or 1} {belonging.name}",
                describe_stack(belonging.name, belonging.thing.count),
            )


def suggest_taker(typing: Typing) -> Iterator[Suggestion]:
    yield from suggest_anyone(typing)
    if purse_word().startswith(key(typing.text)):
        yield escape(purse_word()), purse_word()


amend_press(Keep, keep)
action_command(
    "equipo dar",
    give,
    "objeto",
    "a",
    "como",
    suggest={"objeto": suggest_gift, "a": suggest_taker},
    syntax=partial(_held_thing_syntax, reading.HELD),
)
action_command(
    "equipo poner",
    put,
    "objeto",
    "personaje",
    "secreto",
    suggest={"objeto": suggest_new},
    syntax=equipment_syntax,
)
action_command(
    "equipo quitar",
    remove,
    "objeto",
    "personaje",
    suggest={"objeto": suggest_held},
    syntax=partial(_held_thing_syntax, reading.REMOVAL),
)
