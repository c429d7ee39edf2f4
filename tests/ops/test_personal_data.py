from tests.loopback.payloads import DIRECT_MESSAGE, SERVER_WITHOUT_THE_BOT
from tests.loopback.players import Player, is_private, text_of
from tests.ops.scenes import seat_zeldarina


async def test_a_user_install_sees_and_erases_their_data_from_anywhere(bot, discord):
    await bot.start()
    await seat_zeldarina(discord)
    abroad, at_home = (Player(discord, "ana", p) for p in (SERVER_WITHOUT_THE_BOT, DIRECT_MESSAGE))

    shown = await abroad.types("/datos ver")
    assert is_private(shown)
    assert "Zeldarina" in text_of(shown)
    question = await at_home.types("/datos borrar")
    press = at_home.button(question, "Borrar mis datos")
    assert "Borrando tus datos" in text_of(await at_home.sends(press))
    assert "Borré tus datos" in text_of(await discord.answer_to(press))
    assert "nada guardado" in text_of(await abroad.types("/datos ver"))
