"""`/locura`."""

from collections.abc import Iterator

from bot.core import names
from bot.games.d6.facts import madness_name
from bot.games.d6.madness import play as madness
from bot.games.d6.madness.cards import PickMadness
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction
from bot.gateway.showing import act, amend
from bot.gateway.suggestions import Suggestion, Typing, explained
from bot.ui.words import say
from mechanics.d6.madness import Tier
from mechanics.d6.sheet import D6Sheet


@command("locura tirar", choices={"tabla": Tier})
async def tirar(
    interaction: Interaction, personaje: str | None = None, tabla: str = Tier.LIGHT.value
) -> None:
    await act(interaction, lambda ctx: madness.roll(ctx, personaje, Tier(tabla)))


@on(PickMadness)
async def pick(interaction: Interaction, press: PickMadness) -> None:
    await amend(interaction, lambda ctx: madness.choose(ctx, press.affliction), press.entry)


def suggest_held(typing: Typing) -> Iterator[Suggestion]:
    sheet = D6Sheet.of(names.own(typing.at_table, typing.options.get("personaje")).sheet)
    for held in dict.fromkeys(sheet.madnesses.values()):
        yield explained(held.options[0].value, madness_name(held))
    if sheet.owed_madness:
        yield explained(madness.OWED, say("sheet-owed-madness"))


@command("locura quitar", suggest={"locura": suggest_held})
async def quitar(interaction: Interaction, personaje: str, locura: str | None = None) -> None:
    await act(interaction, lambda ctx: madness.lift(ctx, personaje, locura))
