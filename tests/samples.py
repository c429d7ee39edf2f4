"""The characters that most tests play with."""

from bot.core.games import game_of
from bot.core.table import Character
from bot.reading import sheets
from mechanics.d6.rules import D6Rules
from mechanics.dice.source import ScriptedDice
from mechanics.fantasia.rules import FantasiaRules

BRUNO = "Bruno fis2 men1 com3 atl3 sub1 ret1 rec1 dotes: recio, remate"
ELENA = "Elena fis-1 soc2 men2 ocu3 ret3 con3 dotes: afortunado, evasion"
ZELDARINA = "Zeldarina fue1 agi1 sue1 tribu: Humana sue+1 profesion: Ladrona sue+1 dpv3 dpm1"
EDGAR = "Edgar vit1 men1 esp1 tribu: Humano men+1 profesion: Rey dpv2 dpm2"

# Ana plays Bruno (PV 17, Cordura 70, Voluntad 4), and Bea, Elena (PV 4, Cordura 80, Voluntad 8).
D6_TABLE = f"""
gm> /mesa crear d6 nombre:La casa
dice> 4 2
ana> /ficha crear {BRUNO}
bea> /ficha crear {ELENA}
"""
# Ana plays Zeldarina (PV 18, Suerte 3), and Bea, Edgar (PV 13, SUE 0).
FANTASIA_TABLE = f"""
gm> /mesa crear fantasia nombre:Cristales rotos
ana> /ficha crear {ZELDARINA}
bea> /ficha crear {EDGAR}
"""


def sheet(line, rules, *faces):
    game = game_of(rules)
    reading = sheets.read_sheet(line, sheets.dialect(rules.kind).grammars.new, game)
    new = sheets.described(reading, game)
    return game.schema.roll_new_sheet(new.character.sheet, new.mode, ScriptedDice(faces))[0]


def d6_sheet(line=BRUNO, die=4, **settings):
    return sheet(line, D6Rules(**settings), die)


def fantasia_sheet(line=ZELDARINA, **settings):
    return sheet(line, FantasiaRules(**settings))


def edited(before, line, rules):
    game = game_of(rules)
    reading = sheets.read_sheet(line, sheets.dialect(rules.kind).grammars.edit, game, before)
    return sheets.edited(reading, game, Character(id=0, name="A", sheet=before)).sheet
