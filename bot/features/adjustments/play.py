"""Moving a pool or a condition by hand."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Correction, Result
from bot.core.events import Event
from bot.core.mentions import mention
from bot.core.secrets import secrecy_about
from bot.core.stored import Sheet
from bot.core.table import Character, Who
from bot.core.view import View
from bot.text.adjustments import ConditionChange, Shift, read_adjustments
from bot.text.corrections import amended_shift
from bot.text.line import Line, key
from bot.text.options import check_unsecret, with_option
from mechanics.pools import Gauge, Reserve
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD, INSANE

_OWNERS_MAY_MOVE = (Reserve.HEALTH, Reserve.MAGIC)
SAME_CONDITION = {"muerta": DEAD, "loca": INSANE, "locura permanente": INSANE}


@dataclass(frozen=True, slots=True)
class Movement:
    who: Who
    before: int
    after: Gauge

    @classmethod
    def of(cls, character: Character, sheet: Sheet, reserve: Reserve) -> "Movement":
        return cls(character.who, character.sheet.left(reserve), sheet.gauge(reserve))

    def seen(self, view: View) -> "Movement":
        after = view.gauge(self.who, self.after)
        return self if after is self.after else Movement(self.who, after.left, after)


class Adjusted(Event, kind="adjusted"):
    shares = "movements"
    movements: tuple[Movement, ...]
    # With their dice thrown.
    shifts: tuple[Shift, ...]

    def seen(self, view: View) -> Self:
        movements = tuple(each.seen(view) for each in self.movements if view.knows_of(each.who))
        return replace(self, movements=movements, shifts=self.shifts if view.is_full else ())

    def again(self, ctx: Attempt, correction: Correction) -> Result:
        if len({movement.after.reserve for movement in self.movements}) > 1:
            raise Refusal("not-correctable")
        [order], line = self.shifts, correction.line
        order = amended_shift(order, line) if line.body else order
        return shift(ctx, [order], correction.whom(ctx.table, self.subjects))


class ConditionSet(Event, kind="marked"):
    shares = "marked"
    marked: tuple[Who, ...]
    condition: str
    is_gained: bool
    reason: str = ""

    def seen(self, view: View) -> Self:
        return replace(self, marked=tuple(filter(view.knows_of, self.marked)))


def adjust(ctx: Attempt, text: str, targets: str | None) -> Result:
    check_unsecret(text)
    if targets is None:
        _check_whose(ctx, Line.read(text))
    order = read_adjustments(text)
    if isinstance(order, ConditionChange) or any(
        each.reserve not in _OWNERS_MAY_MOVE for each in order
    ):
        ctx.require_gm()
    named = [names.own(ctx)] if targets is None else names.several(ctx, targets)
    characters = [ctx.controlled(character.who) for character in named]
    if isinstance(order, ConditionChange):
        return _set_condition(ctx, order, characters)
    return shift(ctx, order, characters)


def _check_whose(ctx: Attempt, line: Line) -> None:
    """With no «a», an adjustment is one's own, which a name in its line puts in doubt."""
    own = ctx.table.active(ctx.actor)
    others = [each for each in names.known(ctx) if each is not own]
    named = mention(line, others, "todos")
    if named and (named.is_pointed or ctx.is_gm or mention(line, [c for c in others if c.owner])):
        raise named.question(line, "a")
    if own is None and ctx.is_gm:
        raise Refusal("adjust-whom", fixes=[with_option(line.typed, "a", "todos")])


def check_shift(order: Shift, sheet: Sheet) -> None:
    reserve = order.reserve
    if reserve not in sheet.pools:
        raise Refusal("no-such-reserve", reserve=reserve, game=sheet.kind)
    if order.amount is None and sheet.size(reserve) is None:
        raise Refusal("no-maximum", reserve=reserve)
    is_loss = order.amount is not None and order.amount.notation.startswith("-")
    if reserve is Reserve.SANITY and not is_loss and not order.reason:
        raise Refusal("sanity-needs-reason")


def shift(ctx: Attempt, shifts: list[Shift], characters: list[Character]) -> Result:
    for each in shifts:
        check_shift(each, characters[0].sheet)
    thrown = [replace(each, amount=each.amount and each.amount.thrown(ctx.dice)) for each in shifts]
    table, movements = ctx.table, []
    for each, id_ in product(thrown, [character.id for character in characters]):
        character = table.characters[id_]
        sheet = _shifted(character.sheet, each)
        table = table.with_sheet(character, sheet)
        movements.append(Movement.of(character, sheet, each.reserve))
    event = Adjusted(movements=tuple(movements), shifts=tuple(thrown))
    return Result(table, event, secrecy_about(*characters))


def _shifted(sheet: Sheet, order: Shift) -> Sheet:
    amount = order.amount.total if order.amount else sheet.size(order.reserve) or 0
    return (sheet.set_to if order.is_target else sheet.moved)(order.reserve, amount)


def _set_condition(ctx: Attempt, order: ConditionChange, characters: list[Character]) -> Result:
    slot = SAME_CONDITION.get(key(order.condition), key(order.condition))
    changed = [each for each in characters if (slot in each.sheet.conditions) != order.is_gained]
    if not changed and order.is_gained:
        raise Refusal("nothing-changes")
    if not changed:
        held = [name for each in characters[:5] for name in each.sheet.conditions.values()]
        raise Refusal("condition-not-held", text=order.condition, names=held, count=len(held))
    sheets = [
        each.sheet.with_condition(slot, order.condition)
        if order.is_gained
        else each.sheet.without_condition(slot)
        for each in changed
    ]
    marked = (replace(each, sheet=sheet) for each, sheet in zip(changed, sheets, strict=True))
    event = ConditionSet(
        marked=tuple(each.who for each in changed),
        condition=order.condition,
        is_gained=order.is_gained,
        reason=order.reason,
    )
    return Result(ctx.table.with_characters(*marked), event, secrecy_about(*changed))
