import asyncio
from datetime import timedelta

from tests.loopback.players import Player
from tests.samples import ZELDARINA


async def test_the_running_bot_sends_a_reminder_that_fell_due_while_it_was_down(discord, bot):
    def reminders():
        return [each for each in discord.messages.values() if "desde hace tiempo" in str(each)]

    await bot.start()
    gm, ana = Player(discord, "gm"), Player(discord, "ana")
    await gm.types("/mesa crear fantasia nombre:Cristales")
    await ana.types(f"/ficha crear {ZELDARINA}")
    await ana.types("/datos mensajes directos:no")
    await gm.types("/mesa ajustes recordar 24 h")
    await gm.types("/escena orden libre")
    await bot.kill()
    assert reminders() == []

    await discord.move_clock(timedelta(hours=25))
    await bot.start()
    for _ in range(400):
        if reminders():
            break
        await asyncio.sleep(0.05)
    assert len(reminders()) == 1
