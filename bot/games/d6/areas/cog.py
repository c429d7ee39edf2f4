"""`/area`."""

from bot.core.context import Attempt, Result
from bot.core.registry import System
from bot.features.combat.attacks.cog import attack_syntax
from bot.features.resources.effects.proposals import apply_pending
from bot.games.d6.areas import play as areas
from bot.games.d6.areas.cards import ApplyBlast
from bot.games.d6.areas.reading import read_area
from bot.gateway.declaring import action_command, amend_press
from bot.gateway.suggestions import Suggestion, Typing, examples
from bot.reading.rollers import stake_fixes


def suggest_area(typing: Typing) -> list[Suggestion]:
    return [(line, line) for line in examples("examples-area") if typing.text.lower() in line]


def strike(ctx: Attempt, text: str, listed: str, acting_as: str | None) -> Result:
    reading, attacker, order = read_area(ctx, text, listed, acting_as)
    with stake_fixes(reading):
        return areas.attack_area(ctx, attacker, order)


action_command(
    "area",
    strike,
    "ataque",
    "a",
    "como",
    suggest={"ataque": suggest_area},
    syntax=lambda game: attack_syntax(game) if game is System.D6 else [],
)
amend_press(ApplyBlast, lambda ctx, _: apply_pending(ctx))
