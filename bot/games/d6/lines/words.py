"""What things are called in Sistema D6. The first spelling of each is the one to suggest."""

from collections.abc import Mapping
from functools import lru_cache

from bot.text.line import key
from bot.text.terms import Kind, Lexicon, Meaning, fillers, meanings, spellings
from mechanics.d6.feats import Dote, Hold
from mechanics.d6.gear import Armour, Explosive, Weapon
from mechanics.d6.madness import Affliction
from mechanics.d6.modes import Mode

ATTRIBUTES = spellings(
    {
        "fis": "fis, fisico, fisica, fisicos, fisicas",
        "soc": "soc, social, sociales",
        "men": "men, mental, mentales, mente",
    }
)
TECHNIQUES = spellings(
    {
        "atl": "atl, atleticas, atletica, atletismo",
        "con": "con, conocimiento, conocimientos",
        "com": "com, combate",
        "ret": "ret, retorica",
        "sub": "sub, subterfugio",
    }
)
OPTIONAL_TECHNIQUES = spellings(
    {"ocu": "ocu, ocultismo", "sup": "sup, supervivencia", "tec": "tec, tecnologia"}
)
FUNDS = spellings({"rec": "rec, recursos"})
SAVES = spellings({"fort": "fortaleza, fort, for", "ref": "reflejos, ref", "vol": "voluntad, vol"})
DERIVED = SAVES | spellings({"ini": "iniciativa, ini", "atq": "atq"})
UNROLLED = spellings({"def": "def, defensa", "pv": "pv, vida", "cordura": "cordura, cor"})

MODES = spellings(
    {
        Mode.ONE: "1d, 1d6, d6, un dado, 1 dado",
        Mode.MEDIAN: "3d-medio, 3d medio, 3dmedio, 3d - medio, 3d, medio",
        Mode.TAKE: "toma 3, tomo 3, tomar 3, toma3, toma",
    }
)
DOTES = spellings(
    {
        Dote.FORTUNATE: "afortunado, afortunada",
        Dote.DEFENSIVE: "ataque defensivo, defensivo",
        Dote.OFFENSIVE: "ataque ofensivo, ofensivo",
        Dote.SURPRISE: "ataque sorpresivo, sorpresivo, sorpresa",
        Dote.TECHNIQUE: "especializacion de tecnica, especializacion en, especializacion, tecnica",
        Dote.HOLD: "especializacion de toma, toma",
        Dote.EVASION: "evasion",
        Dote.INITIATIVE: "iniciativa mejorada, iniciativa",
        Dote.UNCONVENTIONAL: "luchador no convencional, luchadora no convencional, luchador, "
        "luchadora",
        Dote.MARTIAL_ARTS: "maestro de artes marciales, maestra de artes marciales, "
        "artes marciales, marciales",
        Dote.TOUGH: "recio, recia",
        Dote.FINISHER: "remate",
        Dote.SAVE: "salvacion mejorada, salvacion",
    }
)
HOLDS = spellings(
    {
        Hold.GRAPPLE: "agarre, agarrar, agarro",
        Hold.TRIP: "derribo, derribar",
        Hold.DISARM: "desarme, desarmar, desarmo",
    }
)
WEAPONS = spellings(
    {
        Weapon.UNARMED: "desarmado, desarmada, sin armas, sin arma, punos, puno, punetazo, "
        "patada, cabezazo, codazo, rodillazo",
        Weapon.LIGHT: "arma ligera, armas ligeras, ligera, ligeras",
        Weapon.MEDIUM: "arma mediana, armas medianas, arma media, mediana, medianas",
        Weapon.HEAVY: "arma pesada, armas pesadas, pesada, pesadas",
        Weapon.PISTOL: "pistola, pistolas, revolver, revolveres",
        Weapon.SHOTGUN: "escopeta, escopetas",
        Weapon.MACHINE_GUN: "ametralladora, ametralladoras",
        Weapon.RIFLE: "rifle, rifles, fusil",
    }
)
EXPLOSIVES = spellings(
    {
        Explosive.HOMEMADE: "bomba casera, bomba, bombas",
        Explosive.DYNAMITE: "dinamita, dinamitas, cartucho de dinamita, cartuchos de dinamita",
        Explosive.GRENADE: "granada, granadas, granada de fragmentacion, granadas de fragmentacion",
        Explosive.PLASTIC: "c4, explosivo plastico, c 4",
    }
)
ARMOURS = spellings(
    {
        Armour.LIGHT: "armadura ligera",
        Armour.MEDIUM: "armadura media, armadura mediana",
        Armour.HEAVY: "armadura pesada",
        Armour.MODERN: "armadura moderna",
        Armour.SHIELD: "escudo",
    }
)
AFFLICTIONS = {affliction.value: affliction.value for affliction in Affliction} | spellings(
    {
        Affliction.SCREAMING: "gritos descontrolados",
        Affliction.AGGRESSION: "impulsos agresivos",
        Affliction.EATING_DISORDER: "trastorno de alimentacion",
        Affliction.RITUALS: "rituales compulsivos, rituales compulsivos psicoticos",
        Affliction.SEXUAL_DISORDER: "desorden sexual",
        Affliction.DEPENDENCE: "dependencia con un objeto, dependencia de un objeto",
        Affliction.DISABILITY: "minusvalidez psicosomatica",
        Affliction.PSYCHOSIS: "psicosis reactiva",
    }
)

_GRADES = ("facil", "normal", "dificil", "muy dificil", "extremo")
RESERVED = ATTRIBUTES | TECHNIQUES | FUNDS | DERIVED | UNROLLED


def technique_names(techniques: tuple[str, ...]) -> dict[str, str]:
    """The book's techniques, and those that a table or a sheet has added."""
    added = {key(code): code for code in techniques if code not in OPTIONAL_TECHNIQUES}
    return added | TECHNIQUES | OPTIONAL_TECHNIQUES


def modifiable(scores: Mapping[str, str]) -> dict[str, str]:
    """Of a sheet's scores, those that a state or an item may modify, which is no maximum."""
    named = {**scores, "ataque": "atq", "at": "atq"}
    return {name: code for name, code in named.items() if code not in ("pv", "cordura")}


@lru_cache(maxsize=256)
def lexicon(techniques: tuple[str, ...]) -> Lexicon:
    return Lexicon(
        fillers("de, y, mas")
        | meanings(Kind.SCORE, "technique", technique_names(techniques) | FUNDS, ("con",))
        | meanings(Kind.SCORE, "attribute", ATTRIBUTES, ("mente",))
        | meanings(Kind.SCORE, "attribute", DERIVED, ("for",))
        | meanings(Kind.SCORE, "unrolled", UNROLLED, ("defensa", "vida", "cordura"))
        | meanings(Kind.OPTION, "luck", spellings({"afortunado": "afortunado, afortunada"}))
        | {"medio": Meaning(Kind.MODE, "medio", "dice", loose=True)}
        | {name: Meaning(Kind.DIFFICULTY, name, "grade", loose=True) for name in _GRADES}
    )
