import pytest

from mechanics.d6.feats import Dote

D6 = "gm> /mesa crear d6 nombre:A\n"
TO_FEATS = "ana> /ficha crear Bruno\n" + "ana> [Siguiente]\n" * 3


def line(shown):
    return [each for each in shown.splitlines() if each.startswith("-# /ficha crear")][-1][16:]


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
gm> /ficha crear @Íñigo_* jugador:ana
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
    assert line(shown).endswith("fis4 personal: Navegación 2 modo: 3d-medio")
    created = await console.play("dice> 1 2 6\ngm> [Crear igualmente]")
    assert "PV 14/14" in created
    assert created.endswith(
        "**@\u200bÍñigo\\_\\*** entra en juego, de la mano de ana.\n"
        "⚠️ Su ficha está fuera de las reglas de creación."
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Bruno jugador:bea", "solo puede hacerlo"), ("Modo", "no se lee como un solo nombre")],
)
async def test_it_does_not_start(console, typed, cause):
    assert cause in await console.play(f"{D6}ana> /ficha crear {typed}")


async def test_a_button_starts_it_and_no_form_stays_in_memory(console):
    await console.play(f"{D6}ana> [Crear mi personaje]")
    assert console.bot._connection._view_store._modals == {}
    assert "un solo nombre" in await console.play("ana> (Nombre: Bruno fis2)")
    shown = await console.play("ana> [Crear mi personaje]\nana> (Nombre: Bruno)")
    assert "🔒 📜 **Bruno** · paso 1 de 6" in shown
