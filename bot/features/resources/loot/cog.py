"""«Recoger», «Repartir» and «Ofrecer a la mesa», on any card with loot."""

from dataclasses import replace

from bot.core.context import Attempt, Context, Result
from bot.features.resources.loot import play as loot
from bot.features.resources.loot.cards import Loot, OfferLoot, SearchBodies, ShareLoot
from bot.gateway.asking import load_context
from bot.gateway.declaring import amend_press, card_press
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction, reply
from bot.gateway.showing import own_card, run_and_redraw
from bot.ui.card import Card
from bot.ui.people import character_picker
from bot.ui.words import say
from mechanics.refusal import Refusal


def render_bodies(ctx: Context, press: SearchBodies) -> Card:
    ctx.require_gm()
    if not loot.untaken_loot(ctx).is_withheld:
        raise Refusal("loot-none")
    return own_card(ctx)


card_press(SearchBodies, render_bodies)
amend_press(ShareLoot, lambda ctx, _: loot.share(ctx))
amend_press(OfferLoot, lambda ctx, press: loot.offer(ctx, press.values))


@on_press(Loot)
async def take_loot(interaction: Interaction, press: Loot) -> None:
    def pick_up(ctx: Attempt) -> Result:
        chosen = loot.takers(ctx, press.values)
        if not chosen:
            raise Refusal("nobody-here")
        return loot.pick_up(ctx, chosen[0])

    ctx = await load_context(interaction, press.entry)
    if ctx.is_gm and not press.values:
        loot.untaken_loot(ctx)
        takers = [character.who for character in loot.takers(ctx, ())]
        picker = replace(character_picker(press, takers), lines=[say("loot-for-whom")])
        await reply(interaction, picker, private=True)
    else:
        await run_and_redraw(interaction, pick_up, press.entry)
