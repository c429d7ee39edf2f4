"""The lines of `/equipo`, `/comprar` and `/ajustar`: what each is read as, or what it asks."""

import random
from dataclasses import replace

import pytest

from bot.core.context import Context
from bot.core.equipping import equip
from bot.core.games import default_game
from bot.core.library import Price, Shelf
from bot.core.table import Character, Member, Table
from bot.features.inventory.gear.reading import equipment, removal
from bot.features.inventory.shop.reading import purchase
from bot.features.resources.adjustments.reading import adjustment
from bot.grammar.reader import read, write
from bot.reading.effects import EFFECT, effect_terms
from bot.reading.entries import read_entry
from bot.reading.purchases import bought_orders
from bot.reading.things import dialect, names_for
from mechanics.d6.gear import Armour, Explosive, Gear, Item, Weapon
from mechanics.effects import Effect, Restock, Shift
from mechanics.fantasia.traits import Arm, Reach, Role, Spell, Trait
from mechanics.pools import HEALTH, MAGIC_POINTS
from mechanics.refusal import Refusal
from mechanics.states import Scale, State
from mechanics.sums import Sum

GM, ANA, BEA = Member(1, 101, "Gema"), Member(2, 102, "Ana"), Member(3, 103, "Bea")
D6, FANTASIA = "d6", "fantasia"
LIBRARY = {
    FANTASIA: [
        (Shelf.THING, "Poción", "efecto: pv +2d", Price(50, "gil")),
        (Shelf.THING, "Hacha", "cuerpo a cuerpo 2d", None),
        (Shelf.THING, "Escarcha", "magia 2d pm3", None),
        (Shelf.STATE, "veneno", "pv-1 por turno", None),
    ],
    D6: [(Shelf.THING, "Linterna", "", Price(2))],
}


def context(kind, held="", actor=GM):
    """Return a table at which the GM plays Yuna, who has what `held` lists."""
    game = default_game(kind)
    entries = []
    for shelf, name, line, price in LIBRARY[kind]:
        entries.append(replace(read_entry(game, shelf, f"{name} {line}"), price=price))
    cast = [
        Character(id=10, name="Yuna", sheet=game.blank, owner=GM.id),
        Character(id=11, name="Elena", sheet=game.blank, owner=ANA.id),
        Character(id=12, name="Bruno", sheet=game.blank, owner=BEA.id),
        Character(id=13, name="Lobo", sheet=game.blank),
    ]
    table = Table(
        id=1,
        guild_id=1,
        name="La casa",
        rules=game.rules,
        gms=(GM.id,),
        playing={GM.id: 10, ANA.id: 11, BEA.id: 12},
        characters={each.id: each for each in cast},
        library={each.slot: each for each in entries},
    )
    ctx = Context(table=table, actor=actor)
    if not held:
        return ctx
    return replace(ctx, table=table.with_characters(replace(cast[0], sheet=sheet_after(ctx, held))))


def sheet_after(ctx, line):
    return equip(ctx.game, ctx.active_character.sheet, equipment(ctx, line, None).orders)


def things(kind, line, held=""):
    ctx = context(kind, held)
    return [each.thing for each in ctx.game.belongings(sheet_after(ctx, line))]


def item(name, modifiers=None, **details):
    return Trait(Role.ITEM, name, modifiers or {}, **details)


def health(notation):
    return Effect(shifts=(Shift(reserve=HEALTH, amount=Sum(notation=notation)),))


SWORD = Arm(Reach.MELEE, 2)
CURES = Effect(lifts={"veneno": "veneno", "ceguera": "ceguera"})
THINGS = [
    (FANTASIA, "3 x flechas", [item("flechas", count=3)]),
    (FANTASIA, "Tres Estrellas", [item("Tres Estrellas")]),
    (FANTASIA, "Poción (x3)", [item("Poción", count=3, effect=health("2d"))]),
    (FANTASIA, "Espada, 2d x2", [item("Espada", arm=SWORD, count=2)]),
    (FANTASIA, "Espada 2d +1 at", [item("Espada", {"at": 1}, arm=SWORD)]),
    (FANTASIA, "Espada de fuego 2d", [item("Espada de fuego", arm=SWORD)]),
    (FANTASIA, "Espada 2d hielo", [item("Espada", arm=SWORD, element="hielo")]),
    (FANTASIA, "Espada 2 dados de rayo", [item("Espada", arm=SWORD, element="rayo")]),
    (FANTASIA, "Piro magia 2d 3pm tipo fuego", [Spell("Piro", 2, 3, element="fuego")]),
    (FANTASIA, "Anillo de Fuerza +1", [item("Anillo de Fuerza", {"fue": 1})]),
    (FANTASIA, "Capa de defensa mágica +2", [item("Capa de defensa mágica", {"dm": 2})]),
    (FANTASIA, "Té efecto: pv +1, cuerda", [item("Té", effect=health("1")), item("cuerda")]),
    (FANTASIA, "Carta de tipo fuego", [item("Carta de tipo fuego")]),
    (FANTASIA, "Llave 2", [item("Llave 2")]),
    (FANTASIA, "mapa y 3 antorchas", [item("mapa"), item("antorchas", count=3)]),
    (FANTASIA, "Espada 2d+1", [item("Espada", arm=Arm(Reach.MELEE, 2, 1))]),
    (FANTASIA, "Báculo mágico 1d", [item("Báculo mágico", arm=Arm(Reach.MAGIC, 1))]),
    (FANTASIA, "Anillo mágico ma+1", [item("Anillo mágico", {"ma": 1})]),
    (FANTASIA, "armadura Cota de malla DE +2", [item("Cota de malla", {"de": 2})]),
    (FANTASIA, "habilidad: Robar agi+1", [Trait(Role.ABILITY, "Robar", {"agi": 1})]),
    (FANTASIA, "Cambio al hacha", [item("Hacha", arm=SWORD)]),
    (FANTASIA, "Aprendo escarcha", [Spell("Escarcha", 2, 3)]),
    (FANTASIA, "otro: Escarcha", [item("Escarcha")]),
    (FANTASIA, "Bola de fuego magia 2d pm3", [Spell("Bola de fuego", 2, 3)]),
    (FANTASIA, "Chispa magia 2d tipo: rayo pm3", [Spell("Chispa", 2, 3, element="rayo")]),
    (FANTASIA, "magia Cura 2d pm2", [Spell("Cura", 2, 2, heals=True)]),
    (FANTASIA, "Té efecto: da 2d pv", [item("Té", effect=health("2d"))]),
    (FANTASIA, "Té efecto: recupera +5 pv", [item("Té", effect=health("5"))]),
    (FANTASIA, "Rayo de luz magia 2d pm3", [Spell("Rayo de luz", 2, 3)]),
    (FANTASIA, "Bomba efecto: daño -2d", [item("Bomba", effect=health("-2d"))]),
    (
        FANTASIA,
        "Té efecto: pv +1, 30 gil y Hacha",
        [item("Té", effect=health("1")), item("gil", count=30), item("Hacha", arm=SWORD)],
    ),
    (D6, "3 cartuchos de dinamita", [Gear(Explosive.DYNAMITE, count=3)]),
    (D6, "Vieja Betsy (revólver)", [Gear(Weapon.PISTOL, "Vieja Betsy")]),
    (D6, "granada x3, armadura media", [Gear(Explosive.GRENADE, count=3), Gear(Armour.MEDIUM)]),
    (D6, "Vendas x2, arma ligera +2", [Gear(Weapon.LIGHT, bonus=2), Item("Vendas", count=2)]),
    (D6, "pistola, armadura ligera", [Gear(Weapon.PISTOL), Gear(Armour.LIGHT)]),
    (D6, "pistola +2 extra", [Gear(Weapon.PISTOL, bonus=2)]),
    (D6, "pistola +1", [Gear(Weapon.PISTOL, bonus=1)]),
    (D6, "arma Colt pistola", [Gear(Weapon.PISTOL, "Colt")]),
    (FANTASIA, "arma Maza 2d", [item("Maza", arm=SWORD)]),
    (
        FANTASIA,
        "Té efecto: pv +1 y Hacha",
        [item("Té", effect=health("1")), item("Hacha", arm=SWORD)],
    ),
    (D6, "Sal y pimienta", [Item("Sal y pimienta")]),
    (FANTASIA, "Carta para Elena", [item("Carta para Elena")]),
    (D6, "mapa y pistola", [Gear(Weapon.PISTOL), Item("mapa")]),
    (D6, "Lanzador rifle munición: granadas", [Gear(Weapon.RIFLE, "Lanzador", ammo="granadas")]),
    (D6, '"Bomba de agua"', [Item("Bomba de agua")]),
    (D6, "Rifle de caza rifle +1", [Gear(Weapon.RIFLE, "Rifle de caza", 1)]),
    (
        D6,
        "Gas efecto: estado +escudo",
        [Item("Gas", effect=Effect(gains={"escudo": State("escudo")}))],
    ),
]


@pytest.mark.parametrize(("kind", "line", "meant"), THINGS)
def test_a_line_puts_these_things_on_a_sheet(kind, line, meant):
    assert things(kind, line) == meant


@pytest.mark.parametrize(("kind", "line"), [each[:2] for each in THINGS if len(each[2]) == 1])
def test_a_things_canonical_line_reads_as_the_same_terms(kind, line):
    grammar, names = dialect(kind).grammar, names_for(context(kind).game)
    terms = read(line, grammar, names=names).terms
    again = read(write(grammar, terms, names=names), grammar, names=names).terms
    assert sorted(again, key=slot_and_code) == sorted(terms, key=slot_and_code)


def slot_and_code(term):
    return term.slot, term.code


@pytest.mark.parametrize(
    ("kind", "line", "fix", "meant"),
    [
        (D6, "Bomba de agua", -1, [Item("Bomba de agua")]),
        (D6, "Chaleco antibalas", 1, [Gear(Armour.MODERN, "Chaleco antibalas")]),
        (D6, "escopeta recortada", 0, [Gear(Weapon.SHOTGUN, "escopeta recortada")]),
        (D6, "un hacha oxidada", 0, [Gear(Weapon.MEDIUM, "hacha oxidada")]),
        (D6, "Coraza pesada", 0, [Gear(Armour.HEAVY, "Coraza pesada")]),
        (FANTASIA, "Diario (quemado)", 0, [item("Diario (quemado)")]),
        (D6, "balas 9mm", 0, [Item("balas 9mm")]),
        (FANTASIA, "Trébol de 4 hojas sue+1", 0, [item("Trébol de 4 hojas", {"sue": 1})]),
        (FANTASIA, "Rayo magia 2d pm4 tipo: luz y ácido", 0, [Spell("Rayo", 2, 4, element="luz")]),
        (FANTASIA, "Látigo 2d", 0, [item("Látigo", arm=SWORD)]),
        (FANTASIA, "Esna efecto: estado -veneno, ceguera", 0, [item("Esna", effect=CURES)]),
        (FANTASIA, "Esna efecto: estado -ceguera y veneno", 0, [item("Esna", effect=CURES)]),
        (FANTASIA, "Té efecto: vdia +3", 0, [item("Té", effect=health("3"))]),
        (FANTASIA, "Daga oculta 2d", 1, [item("Daga oculta", arm=SWORD)]),
        (FANTASIA, "Libro secreto de magia", -1, [item("Libro secreto de magia")]),
        (D6, "pistola +2", 0, [Gear(Weapon.PISTOL)]),
        (D6, "pistola +2", 1, [Gear(Weapon.PISTOL, bonus=2)]),
        (D6, "Kevlar armadura moderna +4", 0, [Gear(Armour.MODERN, "Kevlar")]),
        (D6, "escopeta +5/+3/+1", 0, [Gear(Weapon.SHOTGUN)]),
        (D6, "pistola armadura ligera", 0, [Gear(Weapon.PISTOL), Gear(Armour.LIGHT)]),
        (FANTASIA, "Té efecto: pv +1 y da sueño", 1, [item("Té", effect=health("1"))]),
        (FANTASIA, "Té efecto: pv +1 y mapa", 0, [item("Té", effect=health("1")), item("mapa")]),
        (FANTASIA, "Daga mágica 2d", 0, [item("Daga mágica", arm=Arm(Reach.MAGIC, 2))]),
        (FANTASIA, "Daga mágica 2d", 1, [item("Daga mágica", arm=SWORD)]),
        (FANTASIA, "Sable 3d mágica", 0, [item("Sable", arm=Arm(Reach.MAGIC, 3))]),
        (FANTASIA, "2 mil gil", 0, [item("gil", count=2000)]),
        (FANTASIA, "Mil agujas magia 3d pm1", 0, [Spell("Mil agujas", 3, 1)]),
        (FANTASIA, "Copo magia de hielo 2d pm3", 0, [Spell("Copo", 2, 3, element="hielo")]),
        (FANTASIA, "Chispa magia 2d pm3 rayo", 0, [Spell("Chispa", 2, 3, element="rayo")]),
        (FANTASIA, "Capa +1 agy", 0, [item("Capa", {"agi": 1})]),
        (D6, "escopta", 0, [Gear(Weapon.SHOTGUN)]),
        (D6, "Amuleto de Voluntad +1", 0, [Item("Amuleto de Voluntad", {"vol": 1})]),
    ],
)
def test_a_doubtful_thing_is_asked_about_and_its_button_does_as_it_says(kind, line, fix, meant):
    with pytest.raises(Refusal) as asked:
        things(kind, line)
    assert things(kind, asked.value.fixes[fix]) == meant


@pytest.mark.parametrize(
    "line",
    [
        "Encontré 2 pociones",
        "Espada 2d de fuego",
        "Anillo de +1 fuerza",
        "Capa 1 agilidad",
        "Espada cac 2d 1d",
        "de+1",
        "Daga 1d efecto: estado +tos 1d",
        "Gas efecto: estado +ciego 1d4",
        "Tónico efecto: estado +frío resiste: fuego",
        "Daga sin que se note",
        "Coraza de3",
        "2 mil gil",
        "gil 300",
        "50 gil cada uno",
        "Espada 2d hielo tipo: rayo",
        "Mil agujas magia 3d pm1",
        "Turbo recupera 10 pv",
        "Elixir efecto: fue+2",
    ],
)
def test_words_that_nothing_reads_put_nothing_on_a_sheet(line):
    with pytest.raises(Refusal):
        things(FANTASIA, line)


@pytest.mark.parametrize(("kind", "line"), [each[:2] for each in THINGS])
def test_a_junk_word_in_a_things_line_is_asked_about_or_shows_in_a_name(kind, line):
    words = line.split()
    at = random.Random(line).randint(0, len(words))
    try:
        found = things(kind, " ".join([*words[:at], "zzqk", *words[at:]]))
    except Refusal:
        return
    assert "zzqk" in repr(found)


@pytest.mark.parametrize("line", ["me quito la armadura", "Kevlar sin poner"])
def test_a_d6_armour_can_be_taken_off_and_put_on_again(line):
    ctx = context(D6, "Kevlar armadura moderna")
    assert ctx.active_character.sheet.value("def") - sheet_after(ctx, line).value("def") == 4
    assert things(D6, f"{line}, Kevlar", "Kevlar armadura moderna") == [
        Gear(Armour.MODERN, "Kevlar")
    ]


def test_a_word_that_is_a_score_and_a_pool_is_the_pool_in_an_effect():
    (shift,) = things(FANTASIA, "Éter efecto: magia +2")[0].effect.shifts
    assert (shift.reserve, shift.amount.notation) == (MAGIC_POINTS, "2")


def test_a_line_says_whom_its_things_are_for_and_that_they_are_secret():
    order = equipment(context(D6), "Daga ritual a Elena en secreto # maldita", None)
    assert [each.name for each in order.characters] == ["Elena"]
    assert (order.orders[0].name, order.is_secret, order.note) == ("Daga ritual", True, "maldita")


@pytest.mark.parametrize(
    ("line", "name", "count"),
    [
        ("todas las pociones", "Poción", 3),
        ("una poción", "Poción", 1),
        ("el hacha", "Hacha", None),
        ("Trébol de 4 hojas", "Trébol de 4 hojas", None),
    ],
)
def test_what_is_taken_off_a_sheet(line, name, count):
    ctx = context(FANTASIA, '3 Pociones, Hacha, "Trébol de 4 hojas"')
    (lot,) = removal(ctx, line, None).lots
    assert (lot.held.name, lot.count) == (name, count)


def adjusted(line, kind=FANTASIA, actor=GM):
    """Return an adjustment's canonical line, whom it is for, and its reason."""
    ctx = context(kind, actor=actor)
    order = adjustment(ctx, line, None)
    whom = ", ".join(each.name for each in order.characters)
    line = write(EFFECT, effect_terms(order.effect), names=names_for(ctx.game))
    return line, whom, order.reason


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("+3 xp a todos menos Yuna", ("xp +3", "Elena, Bruno", "")),
        ("quitale 2 de vida a elena por la red", ("pv -2", "Elena", "por la red")),
        ("3 de xp para todos", ("xp +3", "Yuna, Elena, Bruno", "")),
        ("todos recuperan 5 pv", ("pv +5", "Yuna, Elena, Bruno", "")),
        ("estado +aura de fuego", ("estado +aura de fuego", "Yuna", "")),
        ("Elena pv -3", ("pv -3", "Elena", "")),
        ("gil +100", ("gil +100", "Yuna", "")),
        ("gasta 5 gil por la posada", ("gil -5", "Yuna", "por la posada")),
        ("pv -3 - la caída", ("pv -3", "Yuna", "la caída")),
        ("-3 pv —Cuidado —le digo", ("pv -3", "Yuna", "Cuidado —le digo")),
        ("estado - ciego, -mudo", ("estado -ciego, estado -mudo", "Yuna", "")),
        ("pv y pm max", ("pv max, pm max", "Yuna", "")),
        ("estado quitar sangrado", ("estado -sangrado", "Yuna", "")),
        ("2 xp para Elena", ("xp +2", "Elena", "")),
        ("pv -1 y sigo", ("pv -1", "Yuna", "y sigo")),
        ("pago 5 gil", ("gil -5", "Yuna", "")),
        ("pv -5 por el fuego", ("pv -5", "Yuna", "por el fuego")),
        ("3 de daño", ("pv -3", "Yuna", "")),
        ("-10 gil posada", ("gil -10", "Yuna", "posada")),
        ("estado +oculto", ("estado +oculto", "Yuna", "")),
        ("estado +veneno por la araña", ("estado +veneno pv -1 por turno", "Yuna", "por la araña")),
        ("estado +de rodillas", ("estado +de rodillas", "Yuna", "")),
        ("estado -de rodillas", ("estado -de rodillas", "Yuna", "")),
        ("estado +doble visión", ("estado +doble visión", "Yuna", "")),
        ("pv -2, estado +visión doble", ("pv -2, estado +visión doble", "Yuna", "")),
        ("estado +lobo", ("estado +lobo", "Yuna", "")),
        ("estado +mareado Lobo", ("estado +mareado", "Lobo", "")),
        ("estado +veneno", ("estado +veneno pv -1 por turno", "Yuna", "")),
    ],
)
def test_an_adjustment_is_understood(line, meant):
    assert adjusted(line) == meant


@pytest.mark.parametrize("line", ["gil +2 mil", "gil +2k", "mapa +1"])
def test_an_amount_in_thousands_or_of_an_unknown_thing_is_not_adjusted(line):
    with pytest.raises(Refusal):
        adjusted(line)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("pistola armadura ligera", "one-or-two-things"),
        ("Amuleto de Voluntad +1", "loose-modifier"),
        ("Anillo volutad+1", "loose-modifier"),
    ],
)
def test_a_d6_thing_that_would_count_as_another_is_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        things(D6, line)


def test_a_usual_type_of_damage_needs_no_key():
    order = adjustment(context(D6), "pv -2 de fuego al lobo", None)
    assert (order.element, order.characters[0].name, order.reason) == ("fuego", "Lobo", "")


def test_an_npc_in_a_players_reason_is_no_target():
    assert adjusted("pv -3 me muerde el lobo", actor=ANA) == ("pv -3", "Elena", "me muerde el lobo")


def test_an_adjustment_reads_its_scale_its_type_and_its_secrecy():
    ctx = context(D6)
    order = adjustment(ctx, "pv -4 dividido entre dos tipo: fuego", None)
    assert (order.effect, order.scale, order.element) == (health("-4"), Scale.HALF, "fuego")
    order = adjustment(ctx, "gil -5 secreto", None)
    assert order.is_secret
    assert order.effect.restocks == (Restock(name="gil", amount=Sum(notation="-5")),)


@pytest.mark.parametrize(
    ("line", "reason", "first"),
    [
        ("pv -2 y queda aturdido", "state-or-comment", "pv -2"),
        ("pv -2 y veneno", "state-needs-sign", "pv -2, estado +veneno pv -1 por turno"),
        ("estado -mudo, ciego a Elena", "state-needs-sign", "estado -mudo, estado -ciego"),
        ("gil -2 mil", "thousands-of-amount", "gil -(2 ×1000)"),
        ("vdia -3", "adjust-what", "pv -3"),
        ("cordura -5 sin que se note", "secret-or-comment", "cordura -5"),
        ("estado +ciego 1d4 días at-2", "number-or-comment", "estado +ciego"),
        ("estado +protegido hasta el turno de Terra", "state-unread", "estado +protegido"),
    ],
)
def test_a_doubtful_adjustment_is_asked_about(line, reason, first):
    with pytest.raises(Refusal) as asked:
        adjusted(line)
    assert asked.value.reason == reason
    assert adjusted(asked.value.fixes[0])[0] == first


@pytest.mark.parametrize(
    ("line", "difficulty", "comment"),
    [
        ("una linterna", 2, "Linterna"),
        ("linterna dif 5 por si acaso", 5, "Linterna · por si acaso"),
        ("C4 dif 9", 9, "C4"),
        ("balas x10 dif 3", 3, "balas x10"),
        ("botas de combate dif 4", 4, "botas de combate"),
        ("soc rec dif 4", 4, ""),
    ],
)
def test_a_rolled_purchase(line, difficulty, comment):
    order = purchase(context(D6), line, None).order
    assert (order.intent.scores, order.intent.difficulty) == (("soc", "rec"), difficulty)
    assert order.comment == comment


def test_a_sentence_after_a_purchase_spends_no_luck_unasked():
    with pytest.raises(Refusal) as asked:
        purchase(context(D6), "dif 6 me siento afortunado", None)
    spent, said = (purchase(context(D6), fix, None).order for fix in asked.value.fixes)
    assert (spent.stake.reserve, said.stake) == ("afortunado", None)


async def test_a_thing_that_follows_some_types_of_damage_is_written_apart(console):
    await console.play("gm> /mesa crear fantasia nombre:Mareas")
    shown = await console.play(
        "gm> /biblioteca guardar escena Pozo: botín: Capa resiste: fuego; Soga"
    )
    assert "**💰 Botín** · Capa resiste: fuego; Soga" in shown


def test_a_paid_purchase_may_have_a_comment():
    paid = purchase(context(FANTASIA), "Poción x2 para el viaje", None)
    [ware] = paid.wares
    assert (ware.entry.name, ware.count, paid.note) == ("Poción", 2, "para el viaje")


@pytest.mark.parametrize(
    ("label", "meant"),
    [
        ("la pistola", [Gear(Weapon.PISTOL, count=2)]),
        ("caja de 12 balas", [Gear(Weapon.PISTOL), Item("caja de 12 balas")]),
    ],
)
def test_what_was_bought_by_a_roll_is_one_more(label, meant):
    ctx = context(D6, "pistola")
    orders = bought_orders(label, ctx.game, ctx.active_character.sheet)
    sheet = equip(ctx.game, ctx.active_character.sheet, orders)
    assert [each.thing for each in ctx.game.belongings(sheet)] == meant


def test_what_was_bought_and_may_be_a_weapon_is_not_kept_as_an_item():
    game = context(D6).game
    with pytest.raises(Refusal, match="purchase-needs-type"):
        bought_orders("una escopeta de dos caños", game, game.blank)


@pytest.mark.parametrize("word", ["+a", "-"])
def test_a_long_chain_of_names_is_refused(word):
    with pytest.raises(Refusal):
        adjusted(f"{word} " * 100)


def test_a_line_full_of_things_with_effects_is_read():
    line = ", ".join(f"T{letter} efecto: +mal" for letter in "ABCDEFGHIJKLMNOPQ")
    assert len(things(FANTASIA, line)) == 17
