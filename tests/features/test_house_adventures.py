"""The two adventures that come with the bot. Their transcripts each play one way through."""

import pytest

from bot.core.adventures import StepKind, steps_of, ways_of
from bot.features.inventory.library.cog import bundled_entries
from bot.features.inventory.library.summaries import step_label
from tests.samples import D6_TABLE, FANTASIA_TABLE

TABLES = {"d6": D6_TABLE, "fantasia": FANTASIA_TABLE}


def scenes_of(system):
    return [entry for entry in bundled_entries("aventura", system) if entry.shelf.has_steps]


@pytest.mark.random_dice
@pytest.mark.parametrize("system", TABLES)
async def test_every_step_of_every_scene_runs(console, system):
    await console.play(TABLES[system])
    await console.play("gm> [Una aventura]")
    for scene in scenes_of(system):
        await console.play(f"gm> {{Ir a otra escena: {scene.name}}}")
        for step in steps_of(scene):
            if step.kind is StepKind.NOTE:
                continue

            answer = await console.play(f"gm> [{step_label(step)}]")
            if step.kind is StepKind.WAY:
                assert f"📖 **{step.text}**" in answer
                await console.play(f"gm> {{Ir a otra escena: {scene.name}}}")
            else:
                assert f"[{step_label(step, is_done=True)}]" in answer
            if step.kind is StepKind.FIGHT:
                assert "Termina el combate" in await console.play("gm> /combate terminar")


@pytest.mark.parametrize("system", TABLES)
def test_five_scenes_lead_to_three_endings(system):
    cover, *scenes = scenes_of(system)
    reached = {name for scene in (cover, *scenes) for name in ways_of(scene)}
    assert reached == {scene.name for scene in scenes}
    assert [bool(ways_of(scene)) for scene in scenes] == [True] * 5 + [False] * 3


@pytest.mark.parametrize("system", TABLES)
def test_its_entries_are_secret_house_content_and_none_is_in_the_example_library(system):
    examples = {entry.slot for entry in bundled_entries("biblioteca", system)}
    for entry in bundled_entries("aventura", system):
        assert entry.shelf.is_secret
        assert "(de la casa)" in entry.notes
        assert entry.slot not in examples


@pytest.mark.random_dice
@pytest.mark.parametrize(
    ("system", "scene", "step"),
    [("d6", "El inspector", "Horror"), ("fantasia", "Motín en la cocina", "Dar la tapa")],
)
async def test_a_step_is_undone_and_the_evening_goes_on_from_a_file(console, system, scene, step):
    async def open_card():
        return (await console.play("gm> /mesa ver\ngm> [Aventura]")).split("📖")[-1]

    await console.play(f"{TABLES[system]}\ngm> [Una aventura]\ngm> {{Ir a otra escena: {scene}}}")
    before = await open_card()
    await console.play(f"gm> [{step}]")
    after = await open_card()
    assert f"[✅ {step}" in after
    await console.play("gm> /deshacer\ngm> [Deshacer]")
    assert await open_card() == before

    exported = await console.play("gm> [Rehacer]\ngm> /mesa exportar")
    file_name = next(word for word in exported.split() if word.endswith(".cubilete"))
    await console.play(f"channel> otro\ngm> /mesa importar {file_name}")
    assert await open_card() == after
    assert "Narración" in await console.play("gm> [Leer en voz alta]")
