"""«Ordenar»: the GM moves a turn, or gives a combatant a second one. See `Fight.places`."""

from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.core.events import CharacterEvent
from bot.core.table import Who
from bot.features.combat.fights.play import fight_by_id
from bot.features.combat.fights.turns import Ticking, Turns
from mechanics.initiative import Fight
from mechanics.refusal import Refusal
from mechanics.sheet import without


class Reordered(Ticking, CharacterEvent, kind="fight-reordered"):
    """One of a combatant's turns is moved, or their second one is removed."""

    is_second: bool
    # With nobody, it goes last.
    before: Who | None = None
    is_removed: bool = False

    @property
    def named_characters(self) -> tuple[Who, ...]:
        return *filter(None, (self.who, self.before)), *self.subjects


def fight_to_arrange(ctx: Context, fight_id: int) -> Fight:
    """Return the fight that a menu was for, if it goes on and the actor is the GM."""
    ctx.require_gm()
    fight = fight_by_id(ctx.table, fight_id)
    if fight is None:
        raise Refusal("button-stale")
    return fight


def move(ctx: Attempt, fight_id: int, place: int, before: int | None) -> Result:
    """Move a turn before another, or last. To move a second turn that is not there makes it."""
    fight = fight_to_arrange(ctx, fight_id)
    who = _who_is_at(ctx, fight, abs(place))
    next_up = _who_is_at(ctx, fight, before) if before else None
    if place == before or list(fight.places) == [place]:
        raise Refusal("nothing-changes")

    moved = fight.moved(place, before)
    old_order = list(fight.places)
    new_order = list(moved.places)
    if old_order == new_order:
        raise Refusal("nothing-changes")
    # The current turn can only be put off, or the round would repeat the turns that it jumped.
    if place == fight.place and new_order.index(place) < old_order.index(place):
        raise Refusal("order-on-turn", name=who.name)
    return _reorder(
        ctx, fight, moved, place, Reordered(who=who, is_second=place < 0, before=next_up)
    )


def drop_second(ctx: Attempt, fight_id: int, character_id: int) -> Result:
    """Take a combatant's second turn away."""
    fight = fight_to_arrange(ctx, fight_id)
    event = Reordered(who=_who_is_at(ctx, fight, -character_id), is_second=True, is_removed=True)
    fewer = replace(fight, seconds=without(fight.seconds, character_id))
    return _reorder(ctx, fight, fewer, -character_id, event)


def _reorder(ctx: Attempt, old: Fight, new: Fight, place: int, event: Reordered) -> Result:
    """Adopt a new order. If `place` was the turn being played, that of whoever was next begins."""
    turns = Turns(ctx, ctx.table, old)
    if place == old.place:
        turns.pass_on(is_over=False)
    turns.fight = replace(turns.fight, seats=new.seats, seconds=new.seconds)
    return turns.result(event)


def _who_is_at(ctx: Context, fight: Fight, place: int) -> Who:
    if place not in fight.places or abs(place) not in ctx.table.characters:
        raise Refusal("button-stale")
    return ctx.table.characters[abs(place)].who
