"""The scores of Sistema D6, by their codes."""

ATTRIBUTES = ("fis", "soc", "men")
TECHNIQUES = ("atl", "con", "com", "ret", "sub")
OCCULTISM = "ocu"
OPTIONAL_TECHNIQUES = (OCCULTISM, "sup", "tec")
FUNDS = "rec"

DEFENCE = "def"
ATTACK = "atq"
INITIATIVE = "ini"
FORTITUDE, REFLEXES, WILL = SAVES = ("fort", "ref", "vol")

DEFENCE_BASE = 3
FORMULAS = {
    DEFENCE: ("fis", "com"),
    FORTITUDE: ("atl", "fis"),
    REFLEXES: ("sub", "men"),
    WILL: ("ret", "soc"),
    INITIATIVE: ("fis", "men"),
    ATTACK: ("fis", "com"),
}

ATTRIBUTE_RANGE = range(-3, 5)
TECHNIQUE_RANGE = FUNDS_RANGE = range(7)
