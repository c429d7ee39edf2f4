"""A player's saved lines at one table."""

from dataclasses import dataclass, replace

from bot.core import combat as arms
from bot.core.context import Deed, Scene, Turn
from bot.core.games import game_of
from bot.core.journal import Event, Secrecy
from bot.features.odds.play import read_any
from bot.text.line import key, tidy
from bot.text.macros import checked_macro_name, expand
from bot.text.rolls import Order
from mechanics.refusal import Refusal
from mechanics.sheet import without

MAX_MACROS = 25
# Leaves room, within a line's limit, for the name and for what is typed after it.
MAX_LINE = 200
NAMES_NO_ROLL = ("no-dice", "which-check")


@dataclass(frozen=True, kw_only=True)
class MacroSet(Event, kind="macro-set"):
    name: str
    # None once it is deleted.
    line: str | None
    was: str | None = None


def read_macro(scene: Scene, text: str) -> Order:
    """What a line to be saved would roll. A macro that it names is written out for good."""
    character = scene.table.active(scene.actor)
    sheet = character.sheet if character else None
    return read_any(scene.expanded(text), scene.table.rules, sheet)[1]


def save(turn: Turn, text: str, line: str) -> Deed:
    character = turn.table.active(turn.actor)
    lexicon = game_of(turn.table.rules).lexicon(character.sheet if character else None)
    name = checked_macro_name(text, lexicon)
    try:
        line = _checked(turn, line)
    except Refusal as refusal:
        # Corrected lines replace the first option, and this is not it.
        refusal.fixes = ()
        raise
    if len(line) > MAX_LINE:
        raise Refusal("line-too-long", limit=MAX_LINE, length=len(line))
    if not _stands_alone(line, name):
        raise Refusal("macro-names-itself", name=name)
    old = saved_as(turn, name)
    macros = {**without(turn.actor.macros, old or name), name: line}
    if len(macros) > MAX_MACROS:
        raise Refusal("macros-limit", limit=MAX_MACROS)
    return _set(turn, macros, MacroSet(name=name, line=line, was=old and turn.actor.macros[old]))


def _checked(turn: Turn, text: str) -> str:
    """A line that names nothing to roll may yet be one for `/atacar`."""
    try:
        return read_macro(turn, text).phrase.line.typed
    except Refusal as refusal:
        attacker = turn.table.active(turn.actor)
        if attacker is None or refusal.reason not in NAMES_NO_ROLL:
            raise
    line = tidy(turn.expanded(text))
    arms.ready(turn.table.rules, turn, attacker, None, line)
    return line


def _stands_alone(line: str, name: str) -> bool:
    try:
        return expand(line, {name: line}) == line
    except Refusal:
        return False


def delete(turn: Turn, text: str) -> Deed:
    name, macros = find(turn, text), turn.actor.macros
    return _set(turn, without(macros, name), MacroSet(name=name, line=None, was=macros[name]))


def saved_as(scene: Scene, text: str) -> str | None:
    return next((name for name in scene.actor.macros if key(name) == key(text)), None)


def find(scene: Scene, text: str) -> str:
    if name := saved_as(scene, text):
        return name
    raise Refusal("no-such-macro", text=text)


def _set(turn: Turn, macros: dict[str, str], event: MacroSet) -> Deed:
    actor = replace(turn.actor, macros=macros)
    table = replace(turn.table, members={**turn.table.members, actor.user_id: actor})
    return Deed(table, event, Secrecy.OWN)
