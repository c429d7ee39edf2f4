"""Finding what someone meant among the labels in front of them."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from bot.demo.posts import Payload, label_of
from bot.ops.terminal import Problem
from bot.text.line import fold

T = TypeVar("T")


def best_match(text: str, labelled: Iterable[tuple[str, T]]) -> T | None:
    """The first whose label is the text, or else the first whose label contains it."""
    wanted = fold(text.strip())
    matches = [(fold(label), item) for label, item in labelled if wanted in fold(label)]
    return min(matches, key=lambda match: match[0] != wanted)[1] if matches else None


def labels(controls: Iterable[Payload]) -> list[tuple[str, Payload]]:
    """Each button or menu option under its label, both with and without its emoji."""
    return [
        (label, control)
        for control in controls
        for label in (control.get("label") or "", label_of(control))
    ]


def chosen_value(text: str, options: Sequence[Payload]) -> Any:
    """The value of the option that the text names, by that value or by its label."""
    by_value = [option for option in options if fold(str(option["value"])) == fold(text)]
    by_label = best_match(text, labels(options))
    if by_label and (not by_value or fold(by_label["label"]) == fold(text)):
        return by_label["value"]
    if by_value:
        return by_value[0]["value"]
    known = ", ".join(option["label"] for option in options)
    raise Problem("terminal-choice-unknown", value=text, known=known)


def yes_or_no(text: str, option: str) -> bool:
    if fold(text) not in ("si", "no"):
        raise Problem("terminal-option-boolean", option=option, value=text)
    return fold(text) == "si"
