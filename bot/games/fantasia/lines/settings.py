"""What a Fantasía table's settings are called."""

from bot.text.settings import APPLYING, SWITCH, Choice, Setting, ties
from mechanics.fantasia.rules import FantasiaRules, HeavyRule, StartRule

SETTINGS: tuple[Setting, ...] = (
    Choice("naturals", "naturales, natural", SWITCH),
    ties(FantasiaRules),
    APPLYING,
    Choice(
        "starting_health",
        "vida inicial, vida",
        {StartRule.MAXIMUM: "maxima, maximo, max", StartRule.ROLLED: "tirada, tirar, dados"},
    ),
    Choice(
        "heavy_armour",
        "pp, armadura pp",
        {HeavyRule.DEFENCE_ONLY: "de, solo de", HeavyRule.ALL: "todo, de ev y mo, de ev mo"},
    ),
)
