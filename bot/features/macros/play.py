"""A player's saved lines at one table."""

from contextlib import suppress
from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, Secrecy
from bot.core.games import every_word
from bot.core.table import sheet_of
from bot.features.attacks import orders
from bot.features.odds.play import read_any
from bot.features.rolls import play as rolls
from bot.text.comments import SUBJECTS
from bot.text.line import key
from bot.text.macros import checked_macro_name, expand
from bot.text.options import YES, split_names, with_names, without_secrecy
from bot.text.rolls import Order
from mechanics.refusal import Refusal, mending
from mechanics.sheet import without

MAX_MACROS = 25
# Leaves room, within a line's limit, for the name and for what is typed after it.
MAX_LINE = 200
NAMES_NO_ROLL = ("no-dice", "which-check")


class MacroSet(Event, kind="macro-set"):
    name: str
    # None once it is deleted.
    line: str | None
    was: str | None = None


def read_macro(ctx: Context, text: str) -> Order:
    """What a line to be saved would roll. A macro that it names is written out for good."""
    character = ctx.active
    sheet = sheet_of(character)
    return read_any(without_secrecy(ctx.expanded(split_names(text)[0]))[0], ctx.table.rules, sheet)


def save(ctx: Attempt, text: str, line: str) -> Result:
    character = ctx.active
    lexicon = ctx.game.lexicon(sheet_of(character))
    name = checked_macro_name(text, lexicon, every_word())
    # Corrected lines replace the first option, and this is not it.
    with mending(None):
        line, named = split_names(line)
        line, is_secret = without_secrecy(line)
        line = _checked(ctx, line, named.get("como"))
        line = with_names(line, named | ({"secreta": YES} if is_secret else {}))
    if len(line) > MAX_LINE:
        raise Refusal("line-too-long", limit=MAX_LINE, length=len(line))
    if not _stands_alone(line, name):
        raise Refusal("macro-names-itself", name=name)
    old = saved_as(ctx, name)
    macros = {**without(ctx.actor.macros, old or name), name: line}
    if len(macros) > MAX_MACROS:
        raise Refusal("macros-limit", limit=MAX_MACROS)
    return _set(ctx, macros, MacroSet(name=name, line=line, was=old and ctx.actor.macros[old]))


def _checked(ctx: Attempt, text: str, acting_as: str | None) -> str:
    """A line that is no roll may yet be one for `/atacar`."""
    try:
        return read_macro(ctx, text).phrase.line.typed
    except Refusal as refusal:
        attacker = rolls.roller(ctx, acting_as)
        if attacker is None:
            raise
        if refusal.reason not in NAMES_NO_ROLL:
            with suppress(Refusal):
                phrase = orders.tried(ctx, attacker, text)[0].phrase
                if any(term.role in SUBJECTS for term in phrase.terms):
                    return phrase.line.typed
            raise
    return orders.tried(ctx, attacker, text)[0].phrase.line.typed


def _stands_alone(line: str, name: str) -> bool:
    try:
        return expand(line, {name: line}, every_word()) == line
    except Refusal:
        return False


def delete(ctx: Attempt, text: str) -> Result:
    name, macros = find(ctx, text), ctx.actor.macros
    return _set(ctx, without(macros, name), MacroSet(name=name, line=None, was=macros[name]))


def saved_as(ctx: Context, text: str) -> str | None:
    return next((name for name in ctx.actor.macros if key(name) == key(text)), None)


def find(ctx: Context, text: str) -> str:
    if name := saved_as(ctx, text):
        return name
    raise Refusal("no-such-macro", text=text)


def _set(ctx: Attempt, macros: dict[str, str], event: MacroSet) -> Result:
    actor = replace(ctx.actor, macros=macros)
    table = replace(ctx.table, members={**ctx.table.members, actor.user_id: actor})
    return Result(table, event, Secrecy.OWN)
