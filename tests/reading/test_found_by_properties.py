"""Lines that made-up ones showed to be misread, or offered a button that lost words."""

from tests.reading.test_rolls_in_play import D6, FANTASIA, labels


async def test_one_word_inside_a_form_does_not_turn_damage_into_a_bonus(console):
    await console.play(D6 + "ana> /equipo poner pistola")
    assert "No entiendo «tremendo»" in await console.play(
        "ana> /atacar pistola +2 tremendo de daño"
    )


async def test_a_setting_is_not_mended_by_dropping_the_others(console):
    await console.play(FANTASIA + "gm> /mesa ajustes naturales desactivadw aplicar automático")
    assert labels(console, "gm")[0] == "Es «desactivado»"
    assert "aplicar automático" in console.discord.seen_by("gm")[-1].content.split("\n1. ")[1]


async def test_a_long_correction_that_is_no_list_is_refused(console):
    await console.play(FANTASIA + "dice> 3 4\nana> /chequeo agi gd9")
    assert "300" in await console.play("ana> /corregir +1 " + "por la luz " * 100)
