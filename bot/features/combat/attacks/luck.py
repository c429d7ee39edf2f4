"""Spend Suerte on a character's last roll, or on the damage that followed it."""

from dataclasses import replace

from bot.core.context import Attempt, Result
from bot.core.corrections import Correctable, Correction
from bot.core.events import CharacterEvent, Event
from bot.core.table import Character
from bot.core.view import View
from bot.features.combat.attacks.play import Attacked, Used
from bot.features.dice.rolls import boosts
from mechanics.pools import LUCK_POINTS, Gauge
from mechanics.refusal import Refusal
from mechanics.rolls import Boost, Stake, draw, pay


class DamageBoosted(CharacterEvent, Correctable, kind="damage-boosted"):
    """The amendment that adds a die to an attack's damage for each point of Suerte."""

    is_own_move = True
    boost: Boost
    pool: Gauge

    def apply_to(self, event: Attacked) -> Event:
        assert event.damage is not None
        return replace(event, damage=event.damage.boosted(self.boost), pool=self.pool)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        return _add_damage_dice(ctx, ctx.existing_character(self.who), self.boost.points)


def add_luck(ctx: Attempt, points: int) -> Result:
    """Spend Suerte on the context's roll. After a hit, it goes to the damage."""
    if ctx.action.is_group:
        rolls = View.of(ctx, ctx.actor).joined
        still_open = [
            view for view in rolls if Stake(LUCK_POINTS, 1) in boosts.available_stakes(view)
        ]
        if len(still_open) > 1:
            raise Refusal("luck-for-which")
        ctx = replace(ctx, about=(ctx.story, (still_open or rolls)[-1].id))

    event = ctx.action.event
    if isinstance(event, Used):
        raise Refusal("luck-for-effect")
    if isinstance(event, Attacked) and event.damage and event.roll.success:
        return boost_damage(ctx, None, points)
    return boosts.boost(ctx, Stake(LUCK_POINTS, points))


def boost_damage(ctx: Attempt, revision: int | None, points: int = 1) -> Result:
    """Spend Suerte on the damage of an attack that is still open to it."""
    _, attacker = boosts.open_roll(ctx, revision)
    return _add_damage_dice(ctx, attacker, points)


def _add_damage_dice(ctx: Attempt, attacker: Character, points: int) -> Result:
    damage = ctx.action.event_as(Attacked).damage
    if damage is None:
        raise Refusal("button-stale")
    stake = Stake(LUCK_POINTS, points)
    sheet = pay(damage, stake, attacker.sheet)
    event = DamageBoosted(
        who=attacker.who, boost=draw(stake, ctx.dice), pool=sheet.gauge(stake.reserve)
    )
    return Result(ctx.table.with_sheet(attacker, sheet), event, amends=ctx.action)
