import pytest

from bot.core.equipping import equip
from bot.core.games import game_of
from bot.features.inventory.gear.reading import equipment_grammar
from bot.grammar.reader import read
from bot.reading.things import names_for, thing_orders
from mechanics.d6.gear import Armour, Explosive, Gear, Weapon
from mechanics.d6.rules import D6Rules
from mechanics.fantasia.rules import FantasiaRules
from mechanics.fantasia.traits import Arm, Reach, Role, Spell, Trait
from mechanics.pools import LUCK_POINTS
from mechanics.refusal import Refusal
from tests.samples import d6_sheet, fantasia_sheet

D6, FANTASIA = game_of(D6Rules()), game_of(FantasiaRules())


def equipped(game, *lines):
    sheet = d6_sheet() if game is D6 else fantasia_sheet()
    for line in lines:
        sheet = put(game, sheet, line)
    return sheet


def put(game, sheet, line):
    reading = read(line, equipment_grammar(game.rules.kind), names=names_for(game, sheet))
    return equip(game, sheet, thing_orders(reading.value("list"), game, sheet))


@pytest.mark.parametrize(
    ("line", "gear"),
    [
        *[(f"arma {kind}", Gear(Weapon(kind))) for kind in ("ligera", "mediana", "pesada")],
        *[(kind, Gear(Weapon(kind))) for kind in ("pistola", "escopeta", "ametralladora", "rifle")],
        *[(kind.value, Gear(kind)) for kind in (*Explosive, *Armour)],
        ("PISTOLA.", Gear(Weapon.PISTOL)),
        ("revólver", Gear(Weapon.PISTOL, "revólver")),
        ("Explosivo plástico", Gear(Explosive.PLASTIC)),
        ("Katana arma mediana", Gear(Weapon.MEDIUM, "Katana")),
        ("AK-47 (ametralladora)", Gear(Weapon.MACHINE_GUN, "AK-47")),
        ("Kevlar armadura moderna", Gear(Armour.MODERN, "Kevlar")),
        ('"ametralladora pesada" ametralladora', Gear(Weapon.MACHINE_GUN, "ametralladora pesada")),
    ],
)
def test_d6_lines(line, gear):
    assert [*equipped(D6, line).gear.values()] == [gear]


def test_one_armour_and_one_shield_count():
    sheet = equipped(D6, "armadura moderna", "escudo", "armadura ligera", "Tapa (escudo)")
    assert sheet.value("def") == 8 + 1 + 1


def item(name, arm=None, is_heavy=False, **modifiers):
    return Trait(Role.ITEM, name, modifiers, arm, is_heavy)


@pytest.mark.parametrize(
    ("line", "trait"),
    [
        ("Espada cuerpo a cuerpo 2d", item("Espada", Arm(Reach.MELEE, 2))),
        ("Daga (arrojadiza 1d+2) AT +1", item("Daga", Arm(Reach.THROWN, 1, 2), at=1)),
        ("Báculo mágico 1d magia+1", item("Báculo mágico", Arm(Reach.MAGIC, 1), ma=1)),
        ("Hoja de fuego cac 2d", item("Hoja de fuego", Arm(Reach.MELEE, 2))),
        ("Coraza de+3 pp", item("Coraza", is_heavy=True, de=3)),
        ("Capa mágica defensa mágica+2 agi-1", item("Capa mágica", dm=2, agi=-1)),
        ("Escudo +1 DE", item("Escudo", de=1)),
        ("Coraza +3 de pp", item("Coraza", is_heavy=True, de=3)),
        ("Capa con +1 de agilidad y -1 a la fuerza", item("Capa", agi=1, fue=-1)),
        ("Capa (+2 defensa mágica, +1 DE)", item("Capa", dm=2, de=1)),
        ("arco 2d", item("arco", Arm(Reach.PROJECTILE, 2))),
        ("Espada larga 2d +1 AT", item("Espada larga", Arm(Reach.MELEE, 2), at=1)),
        ("Lanza 2d +2 AT +1", item("Lanza", Arm(Reach.MELEE, 2, 2), at=1)),
        ("Báculo 1d", item("Báculo", Arm(Reach.MAGIC, 1))),
        ("Espada de fuego 3d cac", item("Espada de fuego", Arm(Reach.MELEE, 3))),
        ('"Poción de 50 PV"', item("Poción de 50 PV")),
        ("puesto: Piedra pm+3", item("Piedra", pm=3)),
        ("Amuleto pm+3", item("Amuleto", pm=3)),
        ('"Anillo de 3 piedras"', item("Anillo de 3 piedras")),
        ("habilidad: Robar sue+1", Trait(Role.ABILITY, "Robar", {"sue": 1})),
    ],
)
def test_fantasia_lines(line, trait):
    assert [*equipped(FANTASIA, line).traits.values()][2:] == [trait]


@pytest.mark.parametrize(
    ("line", "spell"),
    [
        ("Piro magia 2d pm3", Spell("Piro", 2, 3)),
        ("Cura curar 2d pm3", Spell("Cura", 2, 3, heals=True)),
        ("Cura 2d pm2", Spell("Cura", 2, 2, heals=True)),
        ("Bola de fuego, magia, 4d6, 10 PM", Spell("Bola de fuego", 4, 10)),
        ("Curación curar 1d pm: 0", Spell("Curación", 1, 0, heals=True)),
    ],
)
def test_spells(line, spell):
    assert [*equipped(FANTASIA, line).spells.values()] == [spell]


def test_only_the_weapon_in_hand_counts():
    arms = ("Guantes agi+2", "Arco proyectil 2d at+1", "Hacha cuerpo a cuerpo 3d")

    def attack(*lines):
        return equipped(FANTASIA, *arms, *lines).value("at", FantasiaRules())

    assert (attack(), attack("arco"), attack("arco", "sin armas")) == (1, 4, 1)
    assert FANTASIA.unequip(equipped(FANTASIA, *arms), "objeto hacha").in_hand is None


def test_taking_a_charm_off_and_on_gives_no_luck():
    sheet = equipped(FANTASIA, "Trébol sue+2")
    assert (sheet.left(LUCK_POINTS), sheet.size(LUCK_POINTS)) == (3, 5)
    sheet = FANTASIA.unequip(sheet.spent(LUCK_POINTS, 2), "objeto trebol")
    assert put(FANTASIA, sheet, "Trébol sue+2").left(LUCK_POINTS) == 1


@pytest.mark.parametrize(
    ("game", "line", "reason", "fix"),
    [
        (D6, "Coraza pesada", "gear-type", '"Coraza pesada" armadura pesada'),
        (D6, "rifle voluntad+1", "gear-is-item", None),
        (D6, f"{'a' * 41} rifle", "name-too-long", None),
        (FANTASIA, "Katana 2d", "weapon-needs-kind", "Katana 2d cuerpo a cuerpo"),
        (FANTASIA, "armadura de cuero +1", "loose-modifier", None),
        (FANTASIA, "Arco proyectil", "weapon-needs-dice", "Arco proyectil 2d"),
        (FANTASIA, "Espada cac 1d8", "gear-dice", None),
        (FANTASIA, "Espada cac 21d", "gear-dice", None),
        (FANTASIA, "Capa agy+1", "loose-modifier", None),
        (FANTASIA, "Escudo +1", "loose-modifier", None),
        (FANTASIA, "Anillo ma+1 ma+2", "score-twice", "Anillo ma+1 # ma+2"),
        (FANTASIA, "Anillo ma+1000", "number-too-big", None),
        (FANTASIA, "Aura 2d pm3", "spell-needs-kind", "Aura 2d pm3 curar"),
        (FANTASIA, "Piro magia 2d", "spell-needs-cost", "Piro magia 2d pm3"),
        (FANTASIA, "Cura pm3", "spell-needs-dice", "Cura pm3 2d"),
        (FANTASIA, "Poción pv+10", "use-or-wear", None),
        (FANTASIA, "Piro magia 2d+1 pm3", "spell-modifiers", None),
    ],
)
def test_refusals(game, line, reason, fix):
    with pytest.raises(Refusal) as refused:
        equipped(game, line)
    assert refused.value.reason == reason
    assert fix is None or fix in refused.value.fixes[:3]
