"""A macro that 0.2.0 may have misread is asked about, and one tap saves the answer."""

import pytest

from tests.released.releases import only

pytestmark = [only("0.2.0"), pytest.mark.parametrize("upgraded_url", ["sqlite"], indirect=True)]


@pytest.mark.parametrize(("button", "has_penalty"), [("menos uno", True), ("comentario", False)])
async def test_a_macro_in_doubt_is_saved_again_by_a_button(upgraded, button, has_penalty):
    asked = await upgraded.play("channel> bazar\nana> /tirar mojado")
    assert "«agi gd9 menos uno por la lluvia»" in asked
    assert "💾 Macro **mojado**" in await upgraded.play(f"ana> [{button}]")
    rolled = await upgraded.play("dice> 3 4\nana> /tirar mojado")
    assert "contra GD 9" in rolled
    assert ("mod. −1" in rolled) == has_penalty


@pytest.mark.parametrize("name", ["restando", "doble", "mayor", "huida"])
async def test_it_can_be_kept_as_it_rolled_from_the_panel_too(upgraded, name):
    await upgraded.play(f"channel> bazar\nana> /panel\nana> {{{name}}}")
    assert f"💾 Macro **{name}**" in await upgraded.play("ana> [Es un comentario]")
    assert "mod." not in await upgraded.play(f"dice> 3 4\nana> /tirar {name}")
