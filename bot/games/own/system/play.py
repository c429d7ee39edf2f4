"""Change a table's own rules."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot.core.context import Attempt, Context, Result
from bot.core.events import Event
from bot.core.registry import System
from mechanics.own.changing import Removal, change_rules
from mechanics.own.rules import OwnRules, Rule
from mechanics.own.sheet import OwnSheet, fit_sheet
from mechanics.refusal import Refusal


@dataclass(frozen=True)
class RulesOrder:
    """Rules to put and rules to remove. One that `is_whole` keeps none of the others."""

    put: tuple[Rule, ...] = ()
    removed: tuple[Rule, ...] = ()
    is_whole: bool = False


class RulesChanged(Event, kind="rules-changed"):
    """The GM changed the table's rules. If it lists none, she changed only their order."""

    added: tuple[Rule, ...] = ()
    # Each rule as it was, and as it is.
    replaced: tuple[tuple[Rule, Rule], ...] = ()
    removed: tuple[Rule, ...] = ()
    # Whether a sheet lost points of a pool, whose maximum fell. Hidden NPCs count too.
    lowers_pools: bool = False

    @property
    def loses_something(self) -> bool:
        """Whether it does more than add rules, or put one in the place of its like."""
        changes_kind = any(old.kind != new.kind for old, new in self.replaced)
        return bool(self.removed) or self.lowers_pools or changes_kind or len(self.replaced) > 1


def own_rules(ctx: Context) -> OwnRules:
    """Return the table's rules, or refuse a table that plays by a book."""
    if not isinstance(ctx.table.rules, OwnRules):
        raise Refusal("no-own-rules", system=System(ctx.table.rules.kind))
    return ctx.table.rules


def editable_rules(ctx: Context) -> OwnRules:
    """Return `own_rules`, but refuse anyone other than a GM."""
    rules = own_rules(ctx)
    ctx.require_gm()
    return rules


def change(ctx: Attempt, order: RulesOrder, reserved: Collection[str]) -> Result:
    """Change the rules. No name may be one of `reserved`."""
    before = editable_rules(ctx)
    kept = replace(before, lines=()) if order.is_whole else before
    removals = [Removal(rule.key) for rule in order.removed]
    after = change_rules(kept, [*removals, *order.put], reserved)
    if after == before:
        raise Refusal("nothing-changes")

    sheets = [OwnSheet.of(character.sheet) for character in ctx.table.characters.values()]
    old = {rule.key: rule for rule in before.lines}
    new = {rule.key: rule for rule in after.lines}
    event = RulesChanged(
        added=tuple(rule for key, rule in new.items() if key not in old),
        replaced=tuple((old[key], rule) for key, rule in new.items() if old.get(key, rule) != rule),
        removed=tuple(rule for key, rule in old.items() if key not in new),
        lowers_pools=any(_loses_points(sheet, fit_sheet(after, sheet)) for sheet in sheets),
    )
    return Result(replace(ctx.table, rules=after), event)


def removal_of(rules: OwnRules, removed: Sequence[Rule]) -> RulesOrder:
    """Return the order that removes some rules, and any that cannot be played without them."""
    going = list(removed)
    while True:
        try:
            change_rules(rules, [Removal(rule.key) for rule in going])
            return RulesOrder(removed=tuple(going))
        except Refusal as refusal:
            broken = refusal.facts.get("rule")
            if not isinstance(broken, Rule):
                raise
            going.append(broken)


def _loses_points(before: OwnSheet, after: OwnSheet) -> bool:
    pools = before.pool_specs.keys() & after.pool_specs.keys()
    return any(after.left(pool) < before.left(pool) for pool in pools)
