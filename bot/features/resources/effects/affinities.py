"""How a character takes a type of damage, or a state."""

from bot.core.stored import Sheet
from bot.text.line import key
from bot.text.names import is_same
from bot.text.words import codes, word_set
from mechanics.harm import Harm
from mechanics.states import Affinity, Scale

PHYSICAL, MAGIC = "físico", "magia"


def affinity(sheet: Sheet, harm: Harm) -> Affinity | None:
    """To its own type or, failing that, to every blow or to every spell."""
    nature = (MAGIC if harm.is_magic else PHYSICAL) if harm.moves_health else None
    types = [] if harm.is_kind else filter(None, (harm.element, nature))
    return next(filter(None, (affinity_to(sheet, each) for each in types)), None)


def affinity_to(sheet: Sheet, element: str) -> Affinity | None:
    """«Al fuego» is «fuego», and «rayos» is «rayo»."""
    own = (a for a in sheet.affinities.values() if is_same(_plain(a.name), _plain(element)))
    return next((Affinity(element, each.scale) for each in own), None)


def _plain(element: str) -> str:
    """Return a type of damage without its articles, and by one name if it is every blow's."""
    words = [word for word in key(element).split() if word not in word_set("common.binding")]
    plain = " ".join(words) or key(element)
    return codes("effect.natures").get(plain, plain)


def is_immune(sheet: Sheet, state: str) -> bool:
    found = (affinity_to(sheet, each) for each in in_either_gender(state))
    return any(each and each.scale is Scale.NONE for each in found)


def in_either_gender(state: str) -> set[str]:
    return {f"{state[:-1]}o", f"{state[:-1]}a"} if state.endswith(("o", "a")) else {state}
