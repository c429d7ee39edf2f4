"""Look up whether a character is weak, resistant or immune to a type of damage or to a state."""

from bot.core.stored import Sheet
from bot.text.line import key
from bot.text.names import is_same
from bot.text.words import codes, word_set
from mechanics.harm import Harm
from mechanics.states import Affinity, Scale

PHYSICAL = "físico"
MAGICAL = "magia"


def affinity_to_harm(sheet: Sheet, harm: Harm) -> Affinity | None:
    """Return the affinity that scales some harm for a character, or None if none does.

    The harm's own type decides. Failing that, a weapon counts as «físico» and a spell as «magia».
    """
    if harm.is_beneficial:
        return None
    affinity = affinity_to(sheet, harm.element) if harm.element else None
    if affinity is None and harm.moves_health:
        return affinity_to(sheet, MAGICAL if harm.is_magic else PHYSICAL)
    return affinity


def is_immune(sheet: Sheet, state: str) -> bool:
    """Return whether a character cannot get a state. Immunity to «veneno» also bars that state."""
    affinities = [affinity_to(sheet, name) for name in in_either_gender(state)]
    return any(affinity and affinity.scale is Scale.NONE for affinity in affinities)


def in_either_gender(state: str) -> set[str]:
    """Return a state's masculine and feminine forms: «dormido» gives «dormido» and «dormida»."""
    if state.endswith(("o", "a")):
        return {state[:-1] + "o", state[:-1] + "a"}
    return {state}


def affinity_to(sheet: Sheet, element: str) -> Affinity | None:
    """Return a character's affinity to one type of damage, or None.

    Of its own and its things', an immunity wins, and a weakness and a resistance cancel out.
    """
    scales = {each.scale for each in affinities_of(sheet) if is_same_type(each.name, element)}
    if Scale.NONE in scales:
        return Affinity(element, Scale.NONE)
    return Affinity(element, scales.pop()) if len(scales) == 1 else None


def affinities_of(sheet: Sheet) -> list[Affinity]:
    """Return a character's own affinities, and those of the things that it has in use."""
    given = [affinity for thing in sheet.things_in_use() for affinity in thing.affinities]
    return [*sheet.affinities.values(), *given]


def is_same_type(one: str, other: str) -> bool:
    """Return whether two names are of one type of damage, as «mágico» and «la magia» are."""
    return is_same(_normalized(one), _normalized(other))


def _normalized(element: str) -> str:
    """Return a type of damage in the form that is compared: «al fuego» gives «fuego»."""
    words = [word for word in key(element).split() if word not in word_set("common.binding")]
    name = " ".join(words) or key(element)
    return codes("effect.natures").get(name, name)
