"""`/opuesto`."""

from functools import partial

from bot.features.opposed import play as opposed
from bot.features.opposed.cards import BreakTie
from bot.features.rolls.cog import suggest_roll
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction
from bot.gateway.showing import act, amend
from mechanics.opposed import Contest


@command("opuesto", choices={"tipo": Contest}, suggest={"tirada": partial(suggest_roll, None)})
async def opuesto(
    interaction: Interaction,
    tirada: str,
    contra: str,
    su_tirada: str | None = None,
    tipo: str = Contest.STRUGGLE.value,
    como: str | None = None,
) -> None:
    contest = Contest(tipo)
    await act(interaction, lambda t: opposed.challenge(t, tirada, contra, su_tirada, contest, como))


@on(BreakTie)
async def break_tie(interaction: Interaction, press: BreakTie) -> None:
    await amend(interaction, lambda ctx: opposed.break_tie(ctx, press.rule), press.entry)
