"""The clocks of `/avanzar` that only Sistema D6 has."""

from bot.games.d6.resources import play as resources
from bot.gateway.declaring import action_command
from mechanics.pools import Period

action_command("avanzar dia", lambda ctx: resources.pass_time(ctx, Period.DAY))
action_command("avanzar paga", lambda ctx: resources.pass_time(ctx, Period.PAYDAY))
