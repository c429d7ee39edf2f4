"""What a button, menu or form means. It travels whole in its id, so it outlives any restart."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar, dataclass_transform

from bot.ui.markup import width
from mechanics.refusal import Refusal

MAX_ID = 100


@dataclass_transform(frozen_default=True)
class _Frozen:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Press(_Frozen):
    """Old messages keep their ids, so neither a `code` nor the order of its fields may change.

    A field is a number, a flag, an enum or a text, and only the last may hold a colon.
    """

    KINDS: ClassVar[dict[str, type["Press"]]] = {}
    code: ClassVar[str]

    def __init_subclass__(cls, code: str) -> None:
        super().__init_subclass__()
        assert code not in Press.KINDS
        cls.code = code
        Press.KINDS[code] = cls

    @property
    def id(self) -> str:
        values = [str(int(v) if type(v) is bool else v) for v in vars(self).values()]
        return ":".join([self.code, *values])

    @property
    def fits(self) -> bool:
        return width(self.id) <= MAX_ID


def read_press(custom_id: str) -> Press:
    code, _, rest = custom_id.partition(":")
    try:
        kind = Press.KINDS[code]
        declared = fields(kind)
        texts = rest.split(":", len(declared) - 1) if declared else []
        return kind(*(_value(f.type, text) for f, text in zip(declared, texts, strict=True)))
    except (KeyError, ValueError) as error:
        raise Refusal("button-gone") from error


def _value(kind: Any, text: str) -> object:
    return text == "1" if kind is bool else kind(text)
