"""Reading a typed use of a button, a menu or a form."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from discord import ComponentType as Kind

from bot.demo.matching import best_match, chosen_value, labels, yes_or_no
from bot.demo.posts import BUTTON, MENUS, File, Payload, Post, form_fields, nested
from bot.demo.simulation import Channel, Person
from bot.ops.terminal import Problem


def matching_buttons(text: str, posts: Sequence[Post]) -> Iterator[tuple[Post, Payload]]:
    """Each post's best button for the text, newest first."""
    for post in reversed(posts):
        buttons = [c for c in nested(post.components) if c["type"] == BUTTON and "custom_id" in c]
        if button := best_match(text, labels(buttons)):
            yield post, button


def find_menu(typed: str, posts: Sequence[Post]) -> tuple[Post, Payload, list[Any]] | None:
    """The newest menu that `title: one | other`, or the options alone, can refer to."""
    title, colon, picks = typed.partition(":")
    for post in reversed(posts):
        menus = [c for c in nested(post.components) if c["type"] in MENUS]
        titled = [(menu.get("placeholder") or "", menu) for menu in menus]
        if colon and (menu := best_match(title, titled)):
            return post, menu, _picked(picks, menu)
        offered = [(label, menu) for menu in menus for label, _ in labels(menu.get("options", ()))]
        if menu := best_match(typed.partition("|")[0], offered):
            return post, menu, _picked(typed, menu)
    return None


def fill_form(typed: str, form: Payload, read_file: Callable[[str], File]) -> Payload:
    """Values by custom id for `label: value | label: value`. Other fields keep what they show."""
    fields = form_fields(form)
    values = {field["custom_id"]: _prefilled(field) for field in fields.values()}
    # A bar with no `label:` after it separates the options of one field.
    for part in filter(str.strip, re.split(r"\|(?=[^|]*:)", typed)):
        label, _, text = part.partition(":")
        field = best_match(label, fields.items())
        if field is None:
            raise Problem("terminal-choice-unknown", value=label.strip(), known=", ".join(fields))
        values[field["custom_id"]] = _entered(text.strip(), label.strip(), field, read_file)
    for label, field in fields.items():
        if field.get("required") and not values[field["custom_id"]]:
            raise Problem("terminal-option-missing", option=label)
    return {custom_id: value for custom_id, value in values.items() if value is not None}


def _picked(typed: str, menu: Payload) -> list[Any]:
    picks = [pick.strip() for pick in typed.split("|") if pick.strip()]
    least = menu.get("min_values", 1)
    most = menu.get("max_values", len(picks) if menu["type"] == Kind.checkbox_group.value else 1)
    if not least <= len(picks) <= most:
        raise Problem("terminal-menu-count", least=least, most=most)
    match Kind(menu["type"]):
        case Kind.user_select:
            return [Person(pick.removeprefix("@")) for pick in picks]
        case Kind.channel_select:
            return [Channel(pick.removeprefix("#")) for pick in picks]
    return [chosen_value(pick, menu["options"]) for pick in picks]


def _prefilled(field: Payload) -> Any:
    marked = [option["value"] for option in field.get("options", ()) if option.get("default")]
    if field["type"] == Kind.radio_group.value:
        return next(iter(marked), None)
    return marked or field.get("value")


def _entered(text: str, label: str, field: Payload, read_file: Callable[[str], File]) -> Any:
    match Kind(field["type"]):
        case Kind.text_input:
            return text.replace("\\n", "\n")
        case Kind.checkbox:
            return yes_or_no(text, label)
        case Kind.radio_group:
            return chosen_value(text, field["options"])
        case Kind.file_upload:
            return [read_file(path.strip()) for path in text.split("|")]
    return _picked(text, field)
