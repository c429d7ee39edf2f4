"""`/equipo`."""

from collections.abc import Iterator

from bot.core import names
from bot.core.library import Shelf
from bot.features.gear import play as gear
from bot.features.rolls.cards import Keep
from bot.features.sheets.cog import being_edited, edit_previews
from bot.gateway.declaring import action, amendment
from bot.gateway.suggestions import Suggestion, Typing, anyone, explained
from bot.text.gear import split_count
from bot.text.line import Line
from bot.ui.effects import stack
from bot.ui.markup import escape


def suggest_new(typing: Typing) -> Iterator[Suggestion]:
    return edit_previews(typing, gear.equipped, "examples-gear", Shelf.THING)


def suggest_held(typing: Typing) -> Iterator[Suggestion]:
    held = gear.belongings(typing.at_table, being_edited(typing))
    lines = [gear.called(each, held) for each in gear.matching(held, typing.text)]
    return ((escape(line), line) for line in lines)


def suggest_gift(typing: Typing) -> Iterator[Suggestion]:
    ctx, (name, count) = typing.at_table, split_count(Line.read(typing.text))
    held = gear.belongings(ctx, names.own(ctx, typing.options.get("como") or None))
    for each in gear.matching([b for b in held if b.thing.is_carried], name.body):
        if each.thing.count:
            yield explained(f"{count or 1} {each.name}", stack(each.name, each.thing.count))


amendment(Keep, gear.keep)
action(
    "equipo dar", gear.give, "objeto", "a", "como", suggest={"objeto": suggest_gift, "a": anyone}
)
action("equipo poner", gear.put, "objeto", "personaje", "secreto", suggest={"objeto": suggest_new})
action("equipo quitar", gear.remove, "objeto", "personaje", suggest={"objeto": suggest_held})
