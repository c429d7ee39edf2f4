"""Reading a typed use of a button, a menu or a form."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from discord import ComponentType as Kind

from bot.demo.posts import BUTTON, MENUS, UPLOAD, File, Payload, Post, form_fields, label_of, nested
from bot.demo.simulation import Person
from bot.ops.terminal import Problem
from bot.text.line import fold

T = TypeVar("T")


def matching_buttons(text: str, posts: Sequence[Post]) -> Iterator[tuple[Post, Payload]]:
    """Yield each post's best button for the text, newest post first."""
    for post in reversed(posts):
        buttons = [c for c in nested(post.components) if c["type"] == BUTTON and "custom_id" in c]
        if button := _best_match(text, _labels(buttons)):
            yield post, button


def find_post(text: str, posts: Sequence[Post]) -> Post:
    """Return the newest post that says the text."""
    for post in reversed(posts):
        if fold(text.strip()) in fold(post.text):
            return post
    raise Problem("demo-message-unknown", text=text.strip())


def find_menu(typed: str, posts: Sequence[Post]) -> tuple[Post, Payload, list[Any]] | None:
    """Return the newest menu that was meant, with its post and the values chosen.

    `Dotes: recio | remate` finds a menu by its title, and `recio` by one of its options.
    """
    title, colon, picks = typed.partition(":")
    for post in reversed(posts):
        menus = [c for c in nested(post.components) if c["type"] in MENUS]
        titled = [(menu.get("placeholder") or "", menu) for menu in menus]
        if colon and (menu := _best_match(title, titled)):
            return post, menu, _parse_picks(picks, menu)
        offered = [(label, menu) for menu in menus for label, _ in _labels(menu.get("options", ()))]
        if menu := _best_match(typed.partition("|")[0], offered):
            return post, menu, _parse_picks(typed, menu)
    return None


def fill_form(typed: str, form: Payload, read_file: Callable[[str], File]) -> Payload:
    """Return a form's values by custom id, for `Nombre: Bruno | Notas: una`.

    A field that is left out keeps what it shows.
    """
    fields = form_fields(form)
    values = {field["custom_id"]: _initial_value(field) for field in fields.values()}
    # A bar with no `label:` after it separates the options of one field.
    for part in filter(str.strip, re.split(r"(?<!\|)\|(?=[^|]*:)", typed)):
        label, _, text = part.partition(":")
        field = _best_match(label, fields.items())
        if field is None:
            raise Problem("terminal-choice-unknown", value=label.strip(), known=", ".join(fields))
        if field["type"] in MENUS:
            values[field["custom_id"]] = _parse_picks(text, field)
        elif field["type"] == UPLOAD:
            values[field["custom_id"]] = [read_file(path.strip()) for path in text.split("|")]
        else:
            values[field["custom_id"]] = text.strip().replace("\\n", "\n")
    for label, field in fields.items():
        if field.get("required") and not values[field["custom_id"]]:
            raise Problem("terminal-option-missing", option=label)
    return {custom_id: value for custom_id, value in values.items() if value is not None}


def chosen_value(text: str, options: Sequence[Payload]) -> Any:
    """Return the value of the option that the text names, by that value or by its label."""
    by_value = [option for option in options if fold(str(option["value"])) == fold(text)]
    by_label = _best_match(text, _labels(options))
    if by_label and (not by_value or fold(by_label["label"]) == fold(text)):
        return by_label["value"]
    if by_value:
        return by_value[0]["value"]
    known = ", ".join(option["label"] for option in options)
    raise Problem("terminal-choice-unknown", value=text, known=known)


def _best_match(text: str, labelled: Iterable[tuple[str, T]]) -> T | None:
    """Return the first item whose label is the text, or else the first whose label has it."""
    wanted = fold(text.strip())
    matches = [(fold(label), item) for label, item in labelled if wanted in fold(label)]
    return min(matches, key=lambda match: match[0] != wanted)[1] if matches else None


def _labels(controls: Iterable[Payload]) -> list[tuple[str, Payload]]:
    """Return each button or menu option under its label, both with and without its emoji."""
    return [
        (label, control)
        for control in controls
        for label in (control.get("label") or "", label_of(control))
    ]


def _parse_picks(typed: str, menu: Payload) -> list[Any]:
    """Return the values that `recio | remate` chooses in a menu."""
    picks = [pick.strip() for pick in typed.split("|") if pick.strip()]
    least, most = menu.get("min_values", 1), menu.get("max_values", 1)
    if not least <= len(picks) <= most:
        raise Problem("terminal-menu-count", least=least, most=most)
    if menu["type"] == Kind.user_select.value:
        return [Person(pick.removeprefix("@")) for pick in picks]
    return [chosen_value(pick, menu["options"]) for pick in picks]


def _initial_value(field: Payload) -> Any:
    marked = [option["value"] for option in field.get("options", ()) if option.get("default")]
    return marked or field.get("value")
