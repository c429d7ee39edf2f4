"""Save and delete a player's macros at one table."""

from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, Secrecy
from bot.core.macros import MAX_LINE, MAX_MACROS, Macro, line_of
from bot.text.line import key
from mechanics.refusal import Refusal
from mechanics.sheet import without


class MacroSet(Event, kind="macro-set"):
    """A macro was saved or, if it has no `line`, deleted. `was` is the line that it had."""

    name: str
    line: str | None
    was: str | None = None


def save(ctx: Attempt, name: str, macro: Macro) -> Result:
    """Save a macro, in place of any of that name."""
    if len(macro.line) > MAX_LINE:
        raise Refusal("line-too-long", limit=MAX_LINE, length=len(macro.line))
    old_name = _stored_name(ctx, name)
    macros = {**without(ctx.actor.macros, old_name or name), name: macro}
    if len(macros) > MAX_MACROS:
        raise Refusal("macros-limit", limit=MAX_MACROS)

    old_line = line_of(ctx.actor.macros[old_name]) if old_name else None
    return _with_macros(ctx, macros, MacroSet(name=name, line=macro.line, was=old_line))


def delete(ctx: Attempt, text: str) -> Result:
    """Delete the macro that a text names."""
    name = find(ctx, text)
    event = MacroSet(name=name, line=None, was=line_of(ctx.actor.macros[name]))
    return _with_macros(ctx, without(ctx.actor.macros, name), event)


def find(ctx: Context, text: str) -> str:
    """Return the name of one of the actor's macros as it is stored, or refuse."""
    if name := _stored_name(ctx, text):
        return name
    raise Refusal("no-such-macro", text=text)


def _stored_name(ctx: Context, text: str) -> str | None:
    return next((name for name in ctx.actor.macros if key(name) == key(text)), None)


def _with_macros(ctx: Attempt, macros: dict[str, Macro | str], event: MacroSet) -> Result:
    actor = replace(ctx.actor, macros=macros)
    table = replace(ctx.table, members={**ctx.table.members, actor.user_id: actor})
    return Result(table, event, Secrecy.OWN)
