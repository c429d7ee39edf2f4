"""What a client makes of a command changes nothing: labels for values, pastes and lost text."""

import re

import pytest
from discord import AppCommandOptionType, app_commands

from bot.ops.settings import database_url
from mechanics.dice.source import ScriptedDice
from tests.demo.strict import StrictConsole
from tests.properties.playing import table_of
from tests.samples import D6_TABLE, FANTASIA_TABLE

# Every command that has suggestions, or an option that a paste can leave in its first field.
PLAY = f"""{D6_TABLE}
gm> /pnj crear Matón x2 pv9
gm> /pnj quitar Matón 2
carlos> /ficha crear Vera soc3 toma 3
carlos> /ficha retirar Vera
carlos> /ficha usar Vera
gm> /ficha ver Bruno
gm> /perfil Bruno
gm> /ficha exportar Bruno
gm> /ficha editar rec=3 personaje:Bruno
gm> /equipo poner pistola personaje:Bruno
gm> /ajustar xp +9 # por el mapa a:Bruno, Elena
gm> /mejorar sub personaje:Bruno
gm> /comprar pan dif 3 como:Bruno
gm> /biblioteca guardar objeto Vela precio: 4 pesos
gm> /equipo poner Vela personaje:Bruno
gm> /vender vela como:Bruno
gm> /tirar fis atl dif 7 # salta secreta:sí como:Bruno
gm> /corregir dif 5 accion:salta
gm> /pedir men dif 7 a:Elena oculta:dificultad
gm> /opuesto fis contra:Elena su_tirada:men tipo:marca como:Bruno
gm> /horror menor a:Bruno
gm> /locura tirar Bruno tabla:aguda
gm> /locura anotar sombras personaje:Bruno locura:alucinaciones
gm> /locura quitar Bruno locura:alucinaciones
gm> /locura dar fobia personaje:Bruno tabla:aguda
gm> /combate iniciar a:Bruno
gm> /combate sumar Elena
gm> /combate quitar Elena
gm> /maniobra apuntar como:Bruno
gm> /atacar pistola objetivo:Matón 1 como:Bruno
gm> /area granada a:Elena como:Bruno
gm> /equipo poner vendas x2 efecto: pv +1 personaje:Bruno
gm> /usar vendas objetivo:Elena como:Bruno
gm> /equipo dar vendas a:Elena como:Bruno
gm> /equipo quitar pistola personaje:Bruno
gm> /deshacer accion:ajuste personaje:Elena
gm> /historial Bruno sesion:1
gm> /estadisticas Vera sesion:2 caras:6
gm> /panel Bruno
gm> /regla cordura
gm> /mesa ajustes empates repetir
gm> /probabilidad 1d como:Bruno
ana> /macro guardar trepar tirada:fis atl dif 7
ana> /macro borrar trepar
gm> /biblioteca guardar horror Profundo 5d
gm> /biblioteca ver horror Profundo
gm> /biblioteca quitar horror Profundo
gm> /decir Hola [[fis]] como:Bruno
gm> /nota crear Hay algo en el pozo para:Bruno titulo:El pozo mision:sí
permissions> webhooks messages
gm> /mesa ajustes voces sí
ana> /escena voz Bruno
gm> /escena entrar Bruno
gm> /escena orden Bruno, Elena
gm> /escena pasar Bruno
gm> /escena orden fin
gm> /escena salir Bruno
channel> otro
gm> /mesa canal La casa
gm> /mesa canal La casa quitar:sí
{FANTASIA_TABLE}
gm> /chequeo agi gd9 sue:1 como:Zeldarina
gm> /suerte gastar 1 personaje:Zeldarina
gm> /suerte premiar Zeldarina motivo:por el discurso
channel> propia
gm> /mesa crear propio nombre:Mareas
gm> /sistema poner atributo Fuerza de 1 a 5
gm> /sistema quitar atributo Fuerza
"""
# Its first option is a file.
WITH_FILES = {"ficha importar"}


class Threes:
    def roll(self, count, sides=6):
        return (3,) * count


async def played(client, tmp_path, caplog):
    url, dice = database_url(f"{client}.db", tmp_path), ScriptedDice(then=Threes())
    async with StrictConsole(url, dice, tmp_path, caplog=caplog) as console:
        shown = await console.play(f"client> {client}\n{PLAY}")
    return re.sub(r"<t:\d+:f>", "", shown).split("\n")


def commands(console):
    return [c for c in console.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]


def is_free_text(parameter):
    return parameter.type is AppCommandOptionType.string and not parameter.choices


def test_the_play_has_every_command_that_a_client_can_garble(console):
    exposed = [
        command.qualified_name
        for command in commands(console)
        if any(each.autocomplete for each in command.parameters)
        or (command.parameters[1:] and is_free_text(command.parameters[0]))
    ]
    assert {name for name in exposed if f"> /{name} " not in PLAY} == WITH_FILES


@pytest.mark.parametrize("client", ["etiquetas", "pega"])
async def test_a_garbled_command_runs_as_it_was_meant(client, tmp_path, caplog):
    clean = await played("fiel", tmp_path, caplog)
    assert [line for line in clean if "⚠" in line] == []
    assert await played(client, tmp_path, caplog) == clean


async def test_an_action_comes_back_by_its_label(console):
    await console.play(f"{D6_TABLE}ana> /ajustar pv -2 # {'caída ' * 20}\nana> /ajustar pv -1")
    label = (await console.play("gm> ?/deshacer caída")).removeprefix("? ").split(" → ")[0]
    assert label.endswith("…")
    assert "Bruno +2 PV" in await console.play(f"gm> /deshacer {label}")


async def test_a_label_runs_as_its_edited_line_and_what_follows_it_is_asked_about(console):
    await console.play(FANTASIA_TABLE)
    label = (await console.play("ana> ?/chequeo agi gd9")).removeprefix("? ").split(" → ")[0]

    edited = label.replace("gd9", "gd11")
    assert "**8** contra GD 11" in await console.play(f"dice> 3 4\nana> /chequeo {edited}")
    assert "detrás de la vista previa" in await console.play(f"ana> /chequeo {label} +2")
    assert "**10** contra GD 9" in await console.play("dice> 3 4\nana> [agi gd9 +2]")


@pytest.mark.parametrize(
    ("values", "told"),
    [
        ({"cambio": "/ajustar cambio:pv -2 a: Elena # caída"}, "Elena −2 · PV 2/4"),
        ({"cambio": "pv -2 a:Elena", "a": "Elena"}, "Elena −2 · PV 2/4"),
        ({"cambio": "pv -2 a:Elena", "a": "Bruno"}, "una cosa en la línea y otra en su casilla"),
        ({"cambio": "pv -2 # gracias a: Elena", "a": "Bruno"}, "«gracias a: Elena»\nBruno −2"),
        ({"cambio": "pv -2 a:"}, "Ponlo en su propia casilla"),
    ],
)
async def test_an_option_in_the_line_is_that_option_unless_it_is_prose(console, values, told):
    await console.play(D6_TABLE)
    await console.discord.command("gm", "general", "ajustar", values)
    assert told in await console.play("#")


async def test_a_person_in_the_line_is_asked_for_in_its_own_field(console):
    shown = await console.play(f"{D6_TABLE}client> pega\ngm> /ficha crear Vera soc3 jugador:eva")
    assert "«jugador:». Ponlo en su propia casilla" in shown


# They reveal nobody, and take nothing away.
ACT_WHEN_BARE = {"combate iniciar", "escena entrar", "escena salir"}


@pytest.mark.random_dice
async def test_only_the_known_commands_act_once_their_text_is_lost(console):
    await console.play(f"{D6_TABLE}gm> /ficha crear Guía men1\nclient> pierde")
    acting = set()
    for command in commands(console):
        if command.parameters and not command.parameters[0].required:
            before = await table_of(console)
            await console.play(f"gm> /{command.qualified_name} Bruno")
            if (await table_of(console)).sequence != before.sequence:
                acting.add(command.qualified_name)
            await console.play("gm> /ficha usar Guía\ngm> /ficha crear Guía men1")
    assert acting == ACT_WHEN_BARE
