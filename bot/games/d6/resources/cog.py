"""`/comprar` and `/avanzar`."""

from collections.abc import Iterator

from bot.features.rolls.cards import preview
from bot.games.d6.resources import play as resources
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import act
from bot.gateway.suggestions import Suggestion, Typing, examples, previews
from mechanics.pools import Reserve


def suggest_purchase(typing: Typing) -> Iterator[Suggestion]:
    ctx, buyer = typing.at_table, typing.options.get("como") or None

    def read(line: str) -> str:
        return preview(resources.plan_purchase(ctx, line, buyer)[1])

    return previews(typing.text, read, examples("examples-purchase"))


@command("comprar", suggest={"tirada": suggest_purchase})
async def comprar(interaction: Interaction, tirada: str, como: str | None = None) -> None:
    await act(interaction, lambda ctx: resources.buy(ctx, tirada, como))


@command("avanzar dia")
async def dia(interaction: Interaction) -> None:
    await act(interaction, lambda ctx: resources.pass_time(ctx, Reserve.FORTUNE))


@command("avanzar paga")
async def paga(interaction: Interaction) -> None:
    await act(interaction, lambda ctx: resources.pass_time(ctx, Reserve.FUNDS))
