"""A player's saved lines at one table."""

from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, Secrecy
from bot.core.macros import MAX_LINE, MAX_MACROS, Macro, line_of
from bot.text.line import key
from mechanics.refusal import Refusal
from mechanics.sheet import without


class MacroSet(Event, kind="macro-set"):
    name: str
    # None once it is deleted.
    line: str | None
    was: str | None = None


def save(ctx: Attempt, name: str, macro: Macro) -> Result:
    """Save a macro, in place of any of that name."""
    if len(macro.line) > MAX_LINE:
        raise Refusal("line-too-long", limit=MAX_LINE, length=len(macro.line))
    old = saved_as(ctx, name)
    macros = {**without(ctx.actor.macros, old or name), name: macro}
    if len(macros) > MAX_MACROS:
        raise Refusal("macros-limit", limit=MAX_MACROS)
    was = line_of(ctx.actor.macros[old]) if old else None
    return _set(ctx, macros, MacroSet(name=name, line=macro.line, was=was))


def delete(ctx: Attempt, text: str) -> Result:
    name, macros = find(ctx, text), ctx.actor.macros
    event = MacroSet(name=name, line=None, was=line_of(macros[name]))
    return _set(ctx, without(macros, name), event)


def saved_as(ctx: Context, text: str) -> str | None:
    return next((name for name in ctx.actor.macros if key(name) == key(text)), None)


def find(ctx: Context, text: str) -> str:
    if name := saved_as(ctx, text):
        return name
    raise Refusal("no-such-macro", text=text)


def _set(ctx: Attempt, macros: dict[str, Macro | str], event: MacroSet) -> Result:
    actor = replace(ctx.actor, macros=macros)
    table = replace(ctx.table, members={**ctx.table.members, actor.user_id: actor})
    return Result(table, event, Secrecy.OWN)
