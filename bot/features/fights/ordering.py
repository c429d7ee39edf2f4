"""The GM moves a turn, or gives a combatant a second one."""

from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.core.events import Event
from bot.core.table import Who
from mechanics.initiative import Fight
from mechanics.refusal import Refusal
from mechanics.sheet import without


class Reordered(Event, kind="fight-reordered"):
    who: Who
    is_second: bool
    # With nobody, it goes last.
    before: Who | None = None
    is_removed: bool = False

    @property
    def named(self) -> tuple[Who, ...]:
        return (self.who, self.before) if self.before else (self.who,)


def arranged(ctx: Context, fight_id: int) -> Fight:
    ctx.require_gm()
    for scene, fight in ctx.table.fights.items():
        if fight.id == fight_id:
            return ctx.table.fight_in(scene) or fight
    raise Refusal("button-stale")


def move(ctx: Attempt, fight_id: int, place: int, before: int | None) -> Result:
    """A second turn that a combatant lacks is made by moving it."""
    fight = arranged(ctx, fight_id)
    who, other = _who(ctx, fight, abs(place)), _who(ctx, fight, before) if before else None
    if place == before or not fight.places.keys() - {place}:
        raise Refusal("nothing-changes")
    moved = fight.moved(place, before)
    was, now = [*fight.places], [*moved.places]
    if was == now:
        raise Refusal("nothing-changes")
    if place == fight.place:
        if now.index(place) < was.index(place):
            raise Refusal("order-on-turn", name=who.name)
        moved = _passed(ctx, fight, moved)
    event = Reordered(who=who, is_second=place < 0, before=other)
    return Result(ctx.table.with_fight(moved), event)


def drop_second(ctx: Attempt, fight_id: int, character_id: int) -> Result:
    fight = arranged(ctx, fight_id)
    who = _who(ctx, fight, -character_id)
    fewer = replace(fight, seconds=without(fight.seconds, character_id))
    fewer = _passed(ctx, fight, fewer) if fight.place == -character_id else fewer
    return Result(ctx.table.with_fight(fewer), Reordered(who=who, is_second=True, is_removed=True))


def _passed(ctx: Context, fight: Fight, changed: Fight) -> Fight:
    """The turn goes to whoever was next, as when its holder leaves."""
    following = fight.stepped(1, ctx.table.able(fight))
    return replace(following, seats=changed.seats, seconds=changed.seconds)


def _who(ctx: Context, fight: Fight, place: int) -> Who:
    if place not in fight.places or abs(place) not in ctx.table.characters:
        raise Refusal("button-stale")
    return ctx.table.characters[abs(place)].who
