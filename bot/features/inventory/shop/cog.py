"""`/comprar` and `/vender`."""

from collections.abc import Iterator

from bot.core.context import Attempt, Context, Result
from bot.core.games import default_game
from bot.core.library import Shelf, shelved
from bot.core.purse import find_own_holder
from bot.core.registry import System
from bot.core.table import PURSE, Character
from bot.features.inventory.library.summaries import gist
from bot.features.inventory.shop import play as shop
from bot.features.inventory.shop import reading
from bot.features.inventory.shop.cards import offer
from bot.gateway.declaring import action_command
from bot.gateway.suggestions import Suggestion, Typing, examples, previews, with_preview
from bot.gateway.syntax import Syntax
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading.purchases import BASKET, SALE
from mechanics.refusal import Fix, Refusal


def buy(ctx: Attempt, text: str, acting_as: str | None) -> Result:
    try:
        return shop.buy(ctx, reading.purchase(ctx, text, acting_as))
    except Refusal as refusal:
        if refusal.reason == "cannot-afford" and PURSE in ctx.table.characters:
            paying = BASKET.by_name["through-purse"].forms["yes"][0]
            refusal.fixes = (Fix(f"{paying} {text}", "with", paying),)
        raise


def purchase_syntax(game: System) -> list[Syntax]:
    if not default_game(game).has_gear:
        return []
    return [Syntax([reading.grammar_of(default_game(game))], names=_names_for_sale)]


def _names_for_sale(ctx: Context, buyer: Character | None) -> Names:
    things = shelved(ctx.table.library, Shelf.THING)
    return {"gear.ware": Vocabulary.of([each.name for each in things if each.price])}


def suggest_purchase(typing: Typing) -> Iterator[Suggestion]:
    """Suggest the library's wares that finish the line or, failing that, preview it."""
    ctx = typing.at_table
    buyer = typing.given("como")
    if lines := typing.completions:
        wares = {each.name: each for each in shelved(ctx.table.library, Shelf.THING)}
        return (
            with_preview(line, gist(wares[line[start:]], ctx.game))
            for line in lines
            for start in range(len(line))
            if line[start:] in wares
        )
    samples = examples("examples-purchase") if ctx.game.rolls_to_buy else []
    return previews(typing.text, lambda line: offer(buy(ctx.dry_run(), line, buyer).event), samples)


action_command(
    "comprar", buy, "tirada", "como", suggest={"tirada": suggest_purchase}, syntax=purchase_syntax
)


def sell(ctx: Attempt, text: str, acting_as: str | None) -> Result:
    return shop.sell(ctx, reading.sale(ctx, text, acting_as))


def sale_syntax(game: System) -> list[Syntax]:
    return [Syntax([SALE])] if default_game(game).has_gear else []


def suggest_sale(typing: Typing) -> Iterator[Suggestion]:
    """Suggest what the seller carries, with what each would bring."""
    ctx, seller = typing.at_table, typing.given("como")
    held = [each.name for each in ctx.game.belongings(find_own_holder(ctx, seller).sheet)]
    return previews(typing.text, lambda line: offer(sell(ctx.dry_run(), line, seller).event), held)


action_command(
    "vender", sell, "objeto", "como", suggest={"objeto": suggest_sale}, syntax=sale_syntax
)
