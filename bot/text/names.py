"""Check and compare the names that people give to characters, things and states."""

from bot.text.line import fold, key
from mechanics.refusal import Refusal
from mechanics.sheet import ALLY, DEAD, INSANE

MAX_NAME = 40

# The name that stands for every state, in a cure that lifts them all.
EVERY_STATE = "todos"
# Stored sheets keep their states under these keys, so they do not follow the locale.
_SAME_STATE = {
    "muerta": DEAD,
    "loca": INSANE,
    "locura permanente": INSANE,
    "aliada": ALLY,
    "todo": EVERY_STATE,
    "todos los estados": EVERY_STATE,
    "cualquiera": EVERY_STATE,
}


def checked_name(text: str) -> str:
    """Return a name that can be told apart in a list and typed again, or refuse it."""
    if len(text) > MAX_NAME:
        raise Refusal("name-too-long", limit=MAX_NAME)
    if "," in text:
        raise Refusal("name-with-comma", text=text)
    if not fold(text).strip(" ."):
        raise Refusal("name-missing")
    return text


def is_same(name: str, other: str) -> bool:
    """Say whether two names are one, in the singular or in the plural: `Pociones` is `Poción`."""
    words, others = key(name).split(), key(other).split()
    return len(words) == len(others) and all(
        one in (two, f"{two}s", f"{two}es") or two in (f"{one}s", f"{one}es")
        for one, two in zip(words, others, strict=True)
    )


def state_key(name: str) -> str:
    """Return the key that a sheet keeps a state under."""
    return _SAME_STATE.get(key(name), key(name))


def without_number(name: str) -> str:
    """Return a name without the number that tells one copy from another: `Goblin 2`."""
    stem, _, last = name.rpartition(" ")
    return stem if stem and last.isdigit() else name
