"""What a D6 table's settings are called."""

from bot.games.d6.lines.sheets import technique_code
from bot.games.d6.lines.words import AFFLICTIONS
from bot.text.line import key
from bot.text.settings import APPLYING, SWITCH, Choice, Listing, Setting, ties
from bot.text.spelling import nearest
from mechanics.d6.madness import Affliction, check_vetoes
from mechanics.d6.rules import D6Rules, DamageRule, OccultRule, SaveRule
from mechanics.d6.scores import OPTIONAL_TECHNIQUES
from mechanics.refusal import Refusal

MAX_TECHNIQUES = 10


def read_affliction(text: str) -> Affliction:
    if key(text) not in AFFLICTIONS:
        likely = [Affliction(AFFLICTIONS[name]) for name in nearest(key(text), AFFLICTIONS)]
        raise Refusal("unknown-affliction", text=text, all=likely or [*Affliction])
    return Affliction(AFFLICTIONS[key(text)])


def _check_techniques(techniques: tuple[str, ...]) -> None:
    if len(techniques) > MAX_TECHNIQUES:
        raise Refusal("techniques-limit", limit=MAX_TECHNIQUES)


SETTINGS: tuple[Setting, ...] = (
    Choice(
        "saves",
        "salvaciones, salvacion",
        {SaveRule.REPLACES: "sustituye, reemplaza", SaveRule.ADDS: "suma, sumar"},
    ),
    Choice(
        "damage",
        "dano",
        {DamageRule.MARGIN: "margen, diferencia", DamageRule.DIE: "dado, 1d6, 1d, 1d6 + arma"},
    ),
    Choice(
        "occult",
        "ocultismo",
        {OccultRule.EXPOSES: "expone, exponer", OccultRule.PROTECTS: "protege, proteger"},
    ),
    ties(D6Rules),
    APPLYING,
    Choice("personal_technique", "personal, tecnica personal", SWITCH),
    Listing(
        "techniques", "tecnicas, tecnica", technique_code, OPTIONAL_TECHNIQUES, _check_techniques
    ),
    Listing("vetoes", "vetos, veto, vetar", read_affliction, [*Affliction], check_vetoes),
)
