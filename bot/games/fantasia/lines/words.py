"""What things are called in La Fantasía Final. The first spelling is the one to suggest."""

import re

from bot.text.terms import Kind, Lexicon, Meaning, fillers, meanings, spellings
from mechanics.fantasia.checks import Grade
from mechanics.fantasia.traits import Reach

PRIMARIES = spellings(
    {
        "fue": "fue, fuerza",
        "agi": "agi, agilidad",
        "vit": "vit, vitalidad",
        "men": "men, mente",
        "esp": "esp, espiritu",
        "sue": "sue, suerte",
    }
)
ROLLED = spellings(
    {
        "ev": "ev, evasion",
        "bm": "bm, bloqueo magico, bloqueo",
        "at": "at, ataque, atq",
        "ma": "ma, magia, ataque magico",
        "ini": "iniciativa, ini",
    }
)
UNROLLED = spellings(
    {
        "de": "de, defensa, def",
        "dm": "dm, defensa magica",
        "mo": "mo, movimiento",
        "pv": "pv, puntos de vida",
        "pm": "pm, puntos de magia",
    }
)
# Whatever a tribe, a profession, an item or an ability may modify.
MODIFIED = PRIMARIES | ROLLED | UNROLLED
# Whatever a state may modify, which is no maximum.
PASSING = {name: code for name, code in MODIFIED.items() if code not in ("pv", "pm")}
# How the names of suits of armour begin. Only one is worn at a time.
SUITS = re.compile(
    "armadura|coraza|cota|peto|malla|loriga|brigantina|jubon|chaleco|tunica|toga"
    "|pechera|chaqueta|traje|vestido|ropa"
)
WORN = re.compile(
    f"{SUITS.pattern}|amuleto|anillo|collar|colgante|talisman|brazalete|corona|casco|capa|cinturon"
    "|escudo|botas|guantes"
)
REACHES = spellings(
    {
        Reach.MELEE: "cuerpo a cuerpo, cac, melee",
        Reach.THROWN: "arrojadiza, arrojadizo, arrojada, arrojado",
        Reach.PROJECTILE: "proyectil, de proyectil, a distancia",
        Reach.FIREARM: "arma de fuego, de fuego",
        Reach.MAGIC: "arma magica, magica, magico",
    }
)
# A firearm to the rules, and a flaming sword or a dragon's breath to most people.
FIERY = "de fuego"
# Weapons whose name tells their kind.
COMMON_WEAPONS = spellings(
    {
        Reach.MELEE: "espada, hacha, lanza, daga, punos, puno, desarmado, garrote, maza, martillo, "
        "cuchillo, garra, garras, mordisco, golpe, punetazo, patada, sin armas",
        Reach.PROJECTILE: "arco, ballesta",
        Reach.FIREARM: "pistola, rifle",
        Reach.MAGIC: "cetro, baculo, varita",
    }
)

_GRADES = {
    "facil": Grade.EASY,
    "normal": Grade.NORMAL,
    "dificil": Grade.HARD,
    "muy dificil": Grade.VERY_HARD,
    "extremo": Grade.EXTREME,
    "extrema": Grade.EXTREME,
}
_MARKERS = ("", "gd ", "gd : ", "dif ", "dif . ", "dif : ", "dificultad ", "vs ")
# The role of the word by which no natural 12 is enough.
IMPOSSIBLE = "impossible"

LEXICON = Lexicon(
    fillers("con, y, mas")
    | meanings(Kind.OPTION, IMPOSSIBLE, {"imposible": IMPOSSIBLE})
    | meanings(Kind.SCORE, "attribute", PRIMARIES | ROLLED, ("fue", "suerte"))
    | meanings(Kind.SCORE, "unrolled", UNROLLED, ("de", "defensa", "movimiento"))
    | {
        marker + name: Meaning(
            Kind.DIFFICULTY, name, "difficulty", int(grade), marker + name in ("facil", "normal")
        )
        for marker in _MARKERS
        for name, grade in _GRADES.items()
    }
    # Grades that the book does not have are asked about.
    | {
        name: Meaning(Kind.DIFFICULTY, name, "grade", loose=True)
        for name in ("medio", "media", "muy facil")
    }
)
