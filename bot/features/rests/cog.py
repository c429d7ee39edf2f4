"""`/avanzar descanso`."""

from bot.features.attacks.automatic import land_waiting
from bot.features.rests.play import rest
from bot.gateway.asking import look
from bot.gateway.registry import command
from bot.gateway.sending import Interaction
from bot.gateway.showing import act


@command("avanzar descanso")
async def descanso(interaction: Interaction) -> None:
    if not (await look(interaction)).fight:
        await land_waiting(interaction, is_everywhere=False)
    await act(interaction, rest)
