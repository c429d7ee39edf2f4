"""`/locura`."""

from collections.abc import Iterator

from bot.core import names
from bot.games.d6.facts import madness_name
from bot.games.d6.madness import play as madness
from bot.games.d6.madness.cards import PickMadness
from bot.gateway.declaring import action, amendment
from bot.gateway.suggestions import Suggestion, Typing, explained
from bot.ui.words import say
from mechanics.d6.sheet import D6Sheet


def suggest_held(typing: Typing) -> Iterator[Suggestion]:
    sheet = D6Sheet.of(names.own(typing.at_table, typing.options.get("personaje")).sheet)
    for held in dict.fromkeys(sheet.madnesses.values()):
        yield explained(held.options[0].value, madness_name(held))
    if sheet.owed_madness:
        yield explained(madness.OWED, say("sheet-owed-madness"))


action("locura tirar", madness.roll, "personaje", "tabla")
amendment(PickMadness, madness.choose)
action("locura quitar", madness.lift, "personaje", "locura", suggest={"locura": suggest_held})
