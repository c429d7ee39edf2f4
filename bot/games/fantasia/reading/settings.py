"""The settings of a Fantasía table."""

from bot.reading.settings import APPLYING, RESALE, SWITCH, Choice, choice_of
from mechanics.fantasia.rules import HeavyRule, StartRule
from mechanics.opposed import TieRule

SETTINGS = (
    Choice("naturals", SWITCH),
    choice_of("ties", [*TieRule], also=("settings.level-ties",)),
    APPLYING,
    RESALE,
    choice_of("starting_health", [*StartRule]),
    choice_of("heavy_armour", [*HeavyRule]),
)
