"""Buying with REC, and the two clocks of Sistema D6: the day and the pay."""

from bot.core.context import Attempt, Result
from bot.core.events import Event
from bot.core.library import Shelf, leading
from bot.core.secrets import reads_sheet
from bot.core.table import Character
from bot.features.rolls.play import roll_order
from bot.features.sessions.play import refill
from bot.games.d6.lines.purchases import commented, is_only_terms, read_purchase
from bot.text.line import Line
from bot.text.terms import Kind, scan
from mechanics.d6.rules import D6Rules
from mechanics.pools import Reserve


class TimePassed(Event, kind="time-passed"):
    restored: Reserve


def buy(ctx: Attempt, buyer: Character, text: str) -> Result:
    order = read_purchase(_as_listed(ctx, commented(Line.read(text))), ctx.game, buyer.sheet)
    return roll_order(ctx, buyer, order, secret=not reads_sheet(ctx.table, None, buyer))


def _as_listed(ctx: Attempt, line: Line) -> str:
    """A thing of the library's is bought at its listed difficulty, unless another is typed."""
    entry, end = leading(ctx.table.library, Shelf.THING, line) or (None, 0)
    rest = Line.read(line.typed[end : len(line.body)])
    if not (entry and entry.price) or entry.price.money or not is_only_terms(rest):
        return line.typed
    has_own = any(term.kind is Kind.DIFFICULTY for term in scan(rest))
    listed = "" if has_own else f"dif {entry.price.points}"
    return f"{rest.typed} {listed} # {entry.name} · {line.note}".rstrip(" ·")


def pass_time(ctx: Attempt, restored: Reserve) -> Result:
    ctx.rules_of(D6Rules)
    ctx.require_gm()
    return Result(refill(ctx.table, restored), TimePassed(restored=restored))
