"""The scores of La Fantasía Final, by their codes."""

LUCK = "sue"
PRIMARIES = ("fue", "agi", "vit", "men", "esp", LUCK)
BASE_SCORES = (0, 0, 0, 1, 1, 1)

ATTACK, MAGIC, DEFENCE, MAGIC_DEFENCE, MOVEMENT = "at", "ma", "de", "dm", "mo"
INITIATIVE = "ini"
# A constant, and the primaries that are added to it. AT depends on the weapon instead.
FORMULAS = {
    DEFENCE: (7, ("agi",)),
    "ev": (0, ("agi", LUCK)),
    MAGIC: (0, ("men",)),
    MAGIC_DEFENCE: (7, ("men",)),
    "bm": (0, ("men", LUCK)),
    MOVEMENT: (4, ("agi",)),
    INITIATIVE: (0, ("agi",)),
}
SECONDARIES = (ATTACK, DEFENCE, "ev", MAGIC, MAGIC_DEFENCE, "bm", MOVEMENT)
ROLLED = (*PRIMARIES, "ev", "bm", ATTACK, MAGIC, INITIATIVE)
