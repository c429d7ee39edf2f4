"""The settings of a D6 table."""

from bot.games.d6.reading.feats import technique_code
from bot.reading.settings import APPLYING, RESALE, SWITCH, TIES, Choice, Listing, choice_of
from bot.text.line import key
from bot.text.words import codes
from mechanics.d6.madness import Affliction, check_vetoes
from mechanics.d6.rules import DamageRule, OccultRule, SaveRule
from mechanics.d6.scores import OPTIONAL_TECHNIQUES
from mechanics.refusal import Refusal

MAX_TECHNIQUES = 10


def _affliction(name: str) -> Affliction:
    known = codes("d6-sheet.affliction")
    if key(name) not in known:
        raise Refusal("unknown-affliction", text=name, all=[*Affliction])
    return Affliction(known[key(name)])


def _check_techniques(techniques: tuple[str, ...]) -> None:
    if len(techniques) > MAX_TECHNIQUES:
        raise Refusal("techniques-limit", limit=MAX_TECHNIQUES)


SETTINGS = (
    choice_of("saves", [*SaveRule]),
    choice_of("damage", [*DamageRule]),
    choice_of("occult", [*OccultRule]),
    TIES,
    APPLYING,
    RESALE,
    Choice("personal_technique", SWITCH),
    Listing("techniques", technique_code, OPTIONAL_TECHNIQUES, _check_techniques),
    Listing("vetoes", _affliction, [*Affliction], check_vetoes),
)
