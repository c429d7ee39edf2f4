"""`/comprar` and `/avanzar`."""

from collections.abc import Iterator

from bot.features.rolls.cards import preview
from bot.games.d6.resources import play as resources
from bot.gateway.declaring import action
from bot.gateway.suggestions import Suggestion, Typing, examples, previews
from mechanics.pools import Reserve


def suggest_purchase(typing: Typing) -> Iterator[Suggestion]:
    ctx, buyer = typing.at_table, typing.options.get("como") or None

    def read(line: str) -> str:
        return preview(resources.plan_purchase(ctx, line, buyer)[1])

    return previews(typing.text, read, examples("examples-purchase"))


action("comprar", resources.buy, "tirada", "como", suggest={"tirada": suggest_purchase})
action("avanzar dia", lambda ctx: resources.pass_time(ctx, Reserve.FORTUNE))
action("avanzar paga", lambda ctx: resources.pass_time(ctx, Reserve.FUNDS))
