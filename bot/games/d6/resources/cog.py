"""The clock of `/avanzar` that only Sistema D6 has."""

from bot.core.context import Attempt, Result
from bot.features.combat.rests.play import pass_time
from bot.gateway.declaring import action_command
from mechanics.d6.rules import D6Rules
from mechanics.pools import Period


def begin_pay_period(ctx: Attempt) -> Result:
    ctx.rules_of(D6Rules)
    return pass_time(ctx, Period.PAYDAY)


action_command("avanzar paga", begin_pay_period)
