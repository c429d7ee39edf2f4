# Yuna has MEN 1, AGI 1 and VIT 1: 13 PV and 13 PM. Auron has DM 7.
FANTASIA = """
gm> /mesa crear fantasia nombre:P
gm> [Biblioteca de ejemplo]
ana> /ficha crear Yuna men1 agi1 vit1
beto> /ficha crear Auron fue1 agi1 vit1
"""
# Inés has Cordura 80 and Reflejos 5. Ramón has Cordura 60.
D6 = """
gm> /mesa crear d6 nombre:Faro
dice> 4 4
ana> /ficha crear Inés fis1 men2 con3 ocu2
beto> /ficha crear Ramón fis2 soc1 com3 equipo: dinamita x4
"""
