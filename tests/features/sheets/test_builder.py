import pytest

from mechanics.d6.feats import Dote

D6 = "gm> /mesa crear d6 nombre:A\n"
TO_FEATS = "ana> /ficha crear Bruno\n" + "ana> [Siguiente]\n" * 3


def line(shown):
    return shown.rpartition("||/ficha crear ")[2].partition("||")[0]


async def test_every_dote_can_be_taken_and_put_back(console):
    choices = {
        "Especialización de técnica": ("Conocimiento", "especializacion con"),
        "Especialización de toma": ("derribo", "toma derribo"),
        "Luchador no convencional": ("rifle, MEN", "luchador rifle men"),
        "Salvación mejorada": ("Voluntad", "salvacion voluntad"),
    }
    shown = await console.play(D6 + TO_FEATS)
    labels = shown.rpartition("{Elige una dote: ")[2].partition("}")[0].split(" | ")
    for dote, label in zip(Dote, labels, strict=True):
        shown = await console.play(f"ana> {{Elige: {label}}}")
        choice, typed = choices.get(label, (None, dote))
        shown = await console.play(f"ana> {{aplica: {choice}}}") if choice else shown
        assert line(shown) == f"Bruno dotes: {typed}"
        assert line(await console.play("ana> [Quitar]")) == "Bruno"


async def test_the_gm_builds_for_a_player_across_a_restart(console):
    shown = await console.play(
        D6
        + """
gm> /mesa ajustes personal sí
gm> /ficha crear "@Íñigo_*" jugador:ana
gm> {Físico: Físico 4}
restart>
gm> [Siguiente]
gm> [Siguiente]
gm> [personal]
restart>
gm> (Nombre: Navegación)
gm> {Navegación: Navegación 2}
gm> [Siguiente]
gm> [Siguiente]
gm> {Modo: 3d-medio}
gm> [Siguiente]
"""
    )
    assert line(shown).endswith('fis4 personal: "Navegación" 2 modo: 3d-medio')
    created = await console.play("dice> 1 2 6\ngm> [Crear igualmente]")
    assert "PV 14/14" in created
    assert created.endswith(
        "**@\u200bÍñigo\\_\\*** entra en juego, de la mano de ana.\n"
        "⚠️ Su ficha está fuera de las reglas de creación."
    )


async def test_a_player_builds_only_for_herself(console):
    assert "solo puede hacerlo" in await console.play(f"{D6}ana> /ficha crear Bruno jugador:bea")


@pytest.mark.parametrize("name", ["Modo", "Ana (la roja)", "Mary Sue"])
async def test_any_name_in_the_form_is_the_characters(console, name):
    await console.play(f"{D6}ana> [Crear mi personaje]\nana> (Nombre: {name})\nana> [Acción]")
    assert f"**{name}** entra en juego" in await console.play("dice> 3\nana> [Crear la ficha]")


async def test_the_line_is_only_under_a_spoiler(console):
    await console.play("gm> /mesa crear fantasia nombre:A\nana> /ficha crear Lúa")
    before, _, rest = (await console.play("ana> [Magia]")).partition("||")
    hidden, _, after = rest.partition("||")
    assert "men+1 dpv2 dpm4 equipo: Báculo" in hidden
    assert not any(syntax in before + after for syntax in ("men+1", "dpv2", "equipo:", "pm3"))


async def test_a_tribe_comes_back_in_its_form_whatever_its_name_holds(console):
    await console.play("gm> /mesa crear fantasia nombre:A\nana> /ficha crear Lúa")
    await console.play("ana> [Siguiente]\nana> [Tribu]")
    await console.play("ana> (Nombre: Serie T-800 | Modificadores: +1 a la fuerza)")
    shown = await console.play("ana> [Tribu]")
    assert "Serie T-800" in shown
    assert "fue+1" in shown


async def test_taps_may_take_more_things_than_a_typed_line_holds(console):
    names = [f"Baratija {word} de las que nadie quiere" for word in "ABCDFGHIJK"]
    await console.play("gm> /mesa crear fantasia nombre:A")
    await console.play("\n".join(f"gm> /biblioteca guardar objeto {name}" for name in names))
    await console.play("ana> /ficha crear Lúa" + "\nana> [Siguiente]" * 3)
    await console.play("\n".join(f"ana> {{objeto: {name}}}" for name in names))
    await console.play("ana> {quitas: Baratija K}\nana> [Siguiente]")
    shown = await console.play("ana> [Crear la ficha]")
    assert [name for name in names if name in shown] == names[:-1]


async def test_a_button_starts_it_and_no_form_stays_in_memory(console):
    await console.play(f"{D6}ana> [Crear mi personaje]")
    assert console.bot._connection._view_store._modals == {}
    assert "un solo nombre" in await console.play("ana> (Nombre: Bruno fis2)")
    shown = await console.play("ana> [Crear mi personaje]\nana> (Nombre: Bruno)")
    assert "🔒 📜 **Bruno** · paso 1 de 6" in shown
