"""The preview of a published file or a pasted text, with the menus that match its columns."""

from collections.abc import Iterator
from enum import StrEnum
from functools import partial

from bot.core.library import Shelf
from bot.features.dice.random_tables.cards import table_preview
from bot.features.inventory.library.play import Proposed
from bot.features.inventory.library.price_lists import DIFFICULTY, FIELDS
from bot.features.inventory.library.published import Material, Source
from bot.features.inventory.library.summaries import describe_price
from bot.ui.card import MENU_ROOM, Button, Card, Menu, Option
from bot.ui.markup import Markup, bold, escape, excerpt, join
from bot.ui.presses import Press
from bot.ui.refusals import refusal_text
from bot.ui.words import say
from mechanics.dice.limits import MAX_LENGTH

_FIRST_WARES = 6
_NOTES_ROOM = 60
_MOST_LISTED = 100


class Step(StrEnum):
    """What a tap on a preview does."""

    SHOW = "show"
    ACCEPT = "accept"
    SWITCH = "switch"
    NAME = "name"
    PRICE = "price"
    NOTES = "notes"
    COIN = "coin"


class PreviewStep(Press, code="library-preview"):
    """A tap on a preview, which is known by the id of the interaction that made it."""

    preview: int
    step: Step
    switch: str = ""
    page: int = 0


def preview_card(id_: int, source: Source, material: Material, proposed: Proposed) -> Card:
    """Return what would be imported, as it was understood, and what would be left out."""
    lines = [say("preview-title"), *_summary_lines(material, proposed), *_ware_lines(material)]
    for entry in material.entries:
        if entry.shelf is Shelf.TABLE:
            lines += table_preview(entry.name, entry.table)
    if source.notes:
        lines.append(say("preview-description", text=source.notes))
    if material.problems:
        lines.append(say("preview-problems"))
    lines += [Markup(f"- {refusal_text(each)}") for each in material.problems[:_MOST_LISTED]]
    if names := list(dict.fromkeys(filter(None, material.skipped))):
        lines.append(say("preview-skipped", names=excerpt(", ".join(names), MAX_LENGTH)))

    press = partial(PreviewStep, id_)
    buttons = []
    if proposed.added or proposed.replacing:
        buttons.append(Button(say("library-accept"), press(Step.ACCEPT), "success"))
    for switch in sorted(material.switches):
        label = say(f"preview-{switch}-{'off' if switch in source.switches else 'on'}")
        buttons.append(Button(label, press(Step.SWITCH, switch)))
    menus = [_menu(material, press(Step(field))) for field in FIELDS if material.options]
    return Card(lines, buttons, menus, turn_to=partial(press, Step.SHOW, ""))


def _summary_lines(material: Material, proposed: Proposed) -> Iterator[Markup | None]:
    if material.entries:
        yield say("library-counts", count=len(proposed.added), replaced=len(proposed.replacing))
    if names := [entry.name for entry in proposed.replacing]:
        yield say("preview-replaces", names=names)
    if proposed.unchanged:
        yield say("preview-unchanged", count=proposed.unchanged)
    if material.problems:
        yield say("preview-left-out", count=len(material.problems))


def _ware_lines(material: Material) -> Iterator[Markup | None]:
    """Yield a price list's first rows, or what must still be chosen."""
    lacking = [field for field, value in material.chosen.items() if not value and field != "notes"]
    if lacking:
        yield say("preview-choose", fields=[say(f"preview-{field}") for field in lacking])
    if material.rates:
        gold, silver, copper = material.rates
        yield say("preview-rates", gold=gold, silver=silver, copper=copper)
    if material.is_clipped:
        yield say("preview-clipped", limit=MAX_LENGTH)
    wares = [entry for entry in material.entries if entry.shelf is Shelf.THING]
    for entry in wares[:_FIRST_WARES]:
        yield join(bold(entry.name), describe_price(entry.price), excerpt(entry.notes, _NOTES_ROOM))
    if len(wares) > _FIRST_WARES:
        yield Markup("…")


def _menu(material: Material, press: PreviewStep) -> Menu:
    """Return the menu of one field. An option's value is its place, or -1 for none."""
    field = press.step.value
    prompt = say(f"preview-{field}")
    options = []
    for at, text in enumerate(material.options[field][: MENU_ROOM - 1]):
        label = say("preview-difficulty") if (field, text) == ("coin", DIFFICULTY) else escape(text)
        is_chosen = text == material.chosen[field]
        options.append(Option(join(prompt, label, by=": "), str(at), is_chosen=is_chosen))
    if press.step is Step.NOTES:
        options.append(Option(say("preview-no-notes"), "-1"))
    return Menu(prompt, press, options)
