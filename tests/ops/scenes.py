import re

from tests.loopback.payloads import SERVER
from tests.loopback.players import Player, text_of


async def seat_zeldarina(discord, place=SERVER, suffix=""):
    """A Fantasía table, with its GM and a player whose character has 3 points of Suerte."""
    gm, ana = Player(discord, f"gm{suffix}", place), Player(discord, f"ana{suffix}", place)
    await gm.types("/mesa crear fantasia nombre:Cristales rotos")
    await ana.types(
        "/ficha crear Zeldarina fue1 agi1 sue1 tribu: Humana sue+1 profesion: Ladrona sue+1"
    )
    assert await luck_of(ana) == "3/3"
    return gm, ana


async def luck_of(player):
    [pool] = re.findall(r"\d+/\d+", text_of(await player.types("/suerte ver")))
    return pool
