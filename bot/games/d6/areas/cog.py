"""`/area`."""

from bot.games.d6.areas import play as areas
from bot.games.d6.areas.cards import ApplyBlast
from bot.gateway.registry import command, on
from bot.gateway.sending import Interaction
from bot.gateway.showing import act, amend
from bot.gateway.suggestions import Suggestion, Typing, examples


def suggest_area(typing: Typing) -> list[Suggestion]:
    return [(line, line) for line in examples("examples-area") if typing.text.lower() in line]


@command("area", suggest={"ataque": suggest_area})
async def area(interaction: Interaction, ataque: str, a: str, como: str | None = None) -> None:
    await act(interaction, lambda ctx: areas.strike(ctx, ataque, a, como))


@on(ApplyBlast)
async def apply_blast(interaction: Interaction, press: ApplyBlast) -> None:
    await amend(interaction, areas.apply, press.entry)
