"""Suerte that is put into an attack's damage."""

from dataclasses import replace

from bot.core.context import Attempt, Result
from bot.core.corrections import Correction
from bot.core.events import Event
from bot.core.table import Character, Who
from bot.core.view import View
from bot.features.combat.attacks.play import Attacked, Used
from bot.features.dice.rolls import boosts
from mechanics.pools import LUCK_POINTS, Gauge
from mechanics.refusal import Refusal
from mechanics.rolls import Boost, Stake, draw, pay


class DamageBoosted(Event, kind="damage-boosted"):
    is_own_move = True
    who: Who
    boost: Boost
    pool: Gauge

    def apply_to(self, event: Attacked) -> Event:
        assert event.damage is not None
        return replace(event, damage=event.damage.boosted(self.boost), pool=self.pool)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        return _damage_boosted(ctx, ctx.existing_character(self.who), self.boost.points)


def add_luck(ctx: Attempt, points: int) -> Result:
    """To the character's last roll, which after a hit is its damage."""
    if ctx.action.event.groups_rolls:
        parts = View.of(ctx, ctx.actor).joined
        found = [each for each in parts if Stake(LUCK_POINTS, 1) in boosts.offers(each)]
        if found[1:]:
            raise Refusal("luck-for-which")
        ctx = replace(ctx, about=(ctx.story, (found or parts)[-1].id))
    event = ctx.action.event
    if isinstance(event, Used):
        raise Refusal("luck-for-effect")
    if isinstance(event, Attacked) and event.damage and event.roll.success:
        return boost_damage(ctx, None, points)
    return boosts.boost(ctx, Stake(LUCK_POINTS, points))


def boost_damage(ctx: Attempt, revision: int | None, points: int = 1) -> Result:
    return _damage_boosted(ctx, boosts.open_roll(ctx, revision)[1], points)


def _damage_boosted(ctx: Attempt, character: Character, points: int) -> Result:
    event, stake = ctx.action.event, Stake(LUCK_POINTS, points)
    if not (isinstance(event, Attacked) and event.damage):
        raise Refusal("button-stale")
    sheet, bought = pay(event.damage, stake, character.sheet), draw(stake, ctx.dice)
    boosted = DamageBoosted(who=character.who, boost=bought, pool=sheet.gauge(stake.reserve))
    return Result(ctx.table.with_sheet(character, sheet), boosted, amends=ctx.action)
