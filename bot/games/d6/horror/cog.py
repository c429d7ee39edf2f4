"""`/horror`."""

from discord.app_commands import Range

from bot.features.odds.cog import answered
from bot.games.d6.horror import play as horror
from bot.games.d6.horror.cards import PerilPage, Retarget, RollOwed, Unleash
from bot.games.d6.horror.play import ask_horror
from bot.games.d6.madness import play as madness
from bot.gateway.asking import look
from bot.gateway.declaring import amendment
from bot.gateway.registry import chosen, command, on
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.showing import act, amend
from bot.ui.people import chooser
from mechanics.d6.horror import Horror


@command("horror", choices={"nivel": Horror})
async def horrify(
    interaction: Interaction,
    nivel: str,
    mod: Range[int, -99, 99] = 0,
    a: str | None = None,
    secreto: bool = False,
) -> None:
    await act(interaction, lambda ctx: horror.horrify(ctx, Horror(nivel), mod, a, secreto))


@on(Retarget)
async def retarget(interaction: Interaction, press: Retarget) -> None:
    picked = chosen(interaction)
    await amend(interaction, lambda t: horror.retarget(t, press.revision, picked), press.entry)


@on(RollOwed)
async def roll_owed(interaction: Interaction, press: RollOwed) -> None:
    debtors = horror.debtors(await look(interaction, press.entry), chosen(interaction))
    if len(debtors) > 1:
        await reply(interaction, chooser(press, [each.who for each in debtors]), private=True)
    else:
        await act(
            interaction, lambda t: madness.roll_owed(t, debtors[0].who, press.entry), press.entry
        )


@on(PerilPage)
async def peril_page(interaction: Interaction, press: PerilPage) -> None:
    question = ask_horror(await look(interaction), press.level, press.modifier, None)
    await turn_page(interaction, await answered(interaction, question), press.page)


amendment(Unleash, horror.publish)
