"""`/area`."""

from bot.games.d6.areas import play as areas
from bot.games.d6.areas.cards import ApplyBlast
from bot.gateway.declaring import action, amendment
from bot.gateway.suggestions import Suggestion, Typing, examples


def suggest_area(typing: Typing) -> list[Suggestion]:
    return [(line, line) for line in examples("examples-area") if typing.text.lower() in line]


action("area", areas.strike, "ataque", "a", "como", suggest={"ataque": suggest_area})
amendment(ApplyBlast, areas.apply)
