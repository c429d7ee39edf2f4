"""What a button, menu or form means. It travels whole in its id, so it outlives any restart."""

from collections.abc import Sequence
from dataclasses import field, fields
from typing import Any, ClassVar, dataclass_transform

from bot.ui.markup import width
from mechanics.frozen import frozen
from mechanics.refusal import Refusal

MAX_ID = 100


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class _FrozenDataclass:
    """Makes each of its subclasses a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        frozen()(cls)


class Press(_FrozenDataclass):
    """The meaning of a button, menu or form. `Open(entry=12, page=3)` has the id `open:12:3`.

    A field is a number, a flag, an enum or a text, and only the last may hold a colon. Old
    messages keep their ids, so neither a `code` nor the order of its fields may ever change.
    """

    KINDS: ClassVar[dict[str, type["Press"]]] = {}
    code: ClassVar[str]

    # What was picked in the menu, or the form's answers in order. It is no part of the id.
    values: Sequence[str] = field(default=(), kw_only=True, compare=False)

    def __init_subclass__(cls, code: str) -> None:
        super().__init_subclass__()
        assert code not in Press.KINDS
        cls.code = code
        Press.KINDS[code] = cls

    @property
    def id(self) -> str:
        parts = [self.code]
        for name, value in vars(self).items():
            if name != "values":
                parts.append(str(int(value) if type(value) is bool else value))
        return ":".join(parts)

    @property
    def fits(self) -> bool:
        """Return whether its id is short enough for Discord."""
        return width(self.id) <= MAX_ID

    @property
    def value(self) -> str:
        """Return the first of its values, or "" for a button."""
        return self.values[0] if self.values else ""

    @property
    def entry_id(self) -> int | None:
        """Return the journal entry that it is about, which is its field `entry` if it has one."""
        return vars(self).get("entry") or None

    @property
    def page_number(self) -> int:
        """Return the page of a card that it asks for, which is its field `page` if it has one."""
        return int(vars(self).get("page", 0))


def read_press(custom_id: str, values: Sequence[str] = ()) -> Press:
    """Return the press that an id stands for: `open:12:3` gives `Open(entry=12, page=3)`."""
    code, _, rest = custom_id.partition(":")
    try:
        kind = Press.KINDS[code]
        types = [each.type for each in fields(kind) if not each.kw_only]
        texts = rest.split(":", len(types) - 1) if types else []
        parsed = [_parse_field(*pair) for pair in zip(types, texts, strict=True)]
        return kind(*parsed, values=values)
    except (KeyError, ValueError) as error:
        raise Refusal("button-gone") from error


def _parse_field(kind: Any, text: str) -> object:
    return text == "1" if kind is bool else kind(text)
