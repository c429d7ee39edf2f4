"""Moving a pool or a condition by hand."""

from dataclasses import dataclass, replace
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.journal import Event
from bot.core.mentions import mention
from bot.core.secrets import secrecy_about
from bot.core.table import Character, Sheet, Table, Who
from bot.text.adjustments import ConditionChange, Shift, read_adjustments
from bot.text.line import Line, key
from bot.text.options import with_option
from mechanics.d6.sheet import INSANE
from mechanics.pools import Gauge, Reserve
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD
from mechanics.sums import Sum

MAX_CONDITIONS = 12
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


@dataclass(frozen=True, kw_only=True)
class Adjusted(Event, kind="adjusted"):
    movements: tuple[Movement, ...]
    roll: Sum | None = None
    # The amounts of any further reserves that the same line moved.
    other_rolls: tuple[Sum, ...] = ()
    is_target: bool = False
    reason: str = ""
    is_corrected: bool = False

    def without(self, character_id: int) -> Self:
        return replace(self, movements=tuple(m for m in self.movements if m.who.id != character_id))

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(movement.who for movement in self.movements))


@dataclass(frozen=True, kw_only=True)
class ConditionSet(Event, kind="marked"):
    marked: tuple[Who, ...]
    condition: str
    is_gained: bool
    reason: str = ""

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.marked

    def without(self, character_id: int) -> Self:
        return replace(self, marked=tuple(who for who in self.marked if who.id != character_id))


def adjust(ctx: Attempt, text: str, targets: str | None) -> Result:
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
    return _shift(ctx, order, characters)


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


def _shift(ctx: Attempt, shifts: list[Shift], characters: list[Character]) -> Result:
    for shift in shifts:
        check_shift(shift, characters[0].sheet)
    table, events = ctx.table, []
    for shift in shifts:
        thrown = replace(shift, amount=shift.amount.thrown(ctx.dice) if shift.amount else None)
        table, event = apply_shift(table, thrown, [table.characters[c.id] for c in characters])
        events.append(event)
    movements = tuple(movement for event in events for movement in event.movements)
    others = tuple(event.roll for event in events[1:] if event.roll)
    whole = replace(events[0], movements=movements, other_rolls=others)
    return Result(table, whole, secrecy_about(*characters))


def apply_shift(table: Table, order: Shift, characters: list[Character]) -> tuple[Table, Adjusted]:
    """A shift whose dice, if any, are thrown."""
    moved, movements = [], []
    for character in characters:
        gauge = character.sheet.gauge(order.reserve)
        amount = order.amount.total if order.amount else gauge.size or 0
        distance = amount - gauge.left if order.is_target else amount
        sheet = character.sheet.moved(order.reserve, distance)
        moved.append(replace(character, sheet=sheet))
        movements.append(Movement.of(character, sheet, order.reserve))
    return table.with_characters(*moved), Adjusted(
        movements=tuple(movements),
        roll=order.amount,
        is_target=order.is_target,
        reason=order.reason,
    )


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
    if order.is_gained and any(len(sheet.conditions) > MAX_CONDITIONS for sheet in sheets):
        raise Refusal("conditions-limit", limit=MAX_CONDITIONS)
    marked = (replace(each, sheet=sheet) for each, sheet in zip(changed, sheets, strict=True))
    event = ConditionSet(
        marked=tuple(each.who for each in changed),
        condition=order.condition,
        is_gained=order.is_gained,
        reason=order.reason,
    )
    return Result(ctx.table.with_characters(*marked), event, secrecy_about(*changed))
