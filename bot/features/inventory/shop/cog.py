"""`/comprar`."""

from collections.abc import Iterator

from bot.core.context import Attempt, Result
from bot.core.library import Shelf, shelved
from bot.features.inventory.library.summaries import gist
from bot.features.inventory.shop import play as shop
from bot.features.inventory.shop import reading
from bot.features.inventory.shop.cards import offer
from bot.gateway.declaring import (
    action_command,
)
from bot.gateway.suggestions import Suggestion, Typing, examples, explained, previews


def suggest_purchase(typing: Typing) -> Iterator[Suggestion]:
    ctx, buyer = typing.at_table, typing.options.get("como") or None
    if lines := typing.completions:
        wares = shelved(ctx.table.library, Shelf.THING)
        return (
            explained(line, gist(ware, ctx.game))
            for line in lines
            for ware in wares
            if line.endswith(ware.name)
        )
    samples = examples("examples-purchase") if ctx.game.rolls_to_buy else []
    return previews(typing.text, lambda line: offer(buy(ctx.dry_run(), line, buyer).event), samples)


def buy(ctx: Attempt, text: str, acting_as: str | None) -> Result:
    return shop.buy(ctx, reading.purchase(ctx, text, acting_as))


action_command("comprar", buy, "tirada", "como", suggest={"tirada": suggest_purchase})
