"""The clocks of `/avanzar` that only Sistema D6 has."""

from bot.games.d6.resources import play as resources
from bot.gateway.declaring import action
from mechanics.pools import Period

action("avanzar dia", lambda ctx: resources.pass_time(ctx, Period.DAY))
action("avanzar paga", lambda ctx: resources.pass_time(ctx, Period.PAYDAY))
