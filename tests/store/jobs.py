"""Jobs for the store, at a Fantasía table whose Zeldarina has 3 points of Suerte."""

import asyncio
from contextlib import asynccontextmanager

from bot.core.registry import System
from bot.features.characters.sheets import commands as sheets
from bot.features.story.telling import reading as rolls
from bot.features.table.tables import play as tables
from bot.store.batch import Job, Origin, new_id
from bot.store.database import open_database
from bot.store.tables import Store
from mechanics.dice.source import FairDice
from mechanics.pools import LUCK_POINTS
from tests.samples import ZELDARINA


@asynccontextmanager
async def open_store(url):
    async with open_database(url) as database, Store(database, FairDice()) as store:
        yield store


def at(channel=1, user=1, guild=1):
    return Origin(guild, channel, None, user, f"user{user}", 1_800_000_000)


HERE = at()


def founding(origin=HERE, key=None):
    blank = tables.blank(new_id(), origin.guild_id, System.FANTASIA, "Cristales")
    return Job(origin, tables.found, key, founds=blank)


def check(line="agi", origin=HERE, key=None):
    return Job(origin, lambda ctx: rolls.run_rolls(ctx, line, System.FANTASIA, False, None), key)


async def seat(store, origin=HERE):
    await store.submit(founding(origin))
    return (await store.submit(Job(origin, lambda ctx: sheets.create(ctx, ZELDARINA)))).table


async def luck(store):
    [character] = (await store.submit(Job(HERE))).table.all_characters
    return 3 - character.sheet.pools[LUCK_POINTS].used


async def all_of(store, jobs):
    return await asyncio.gather(*map(store.submit, jobs), return_exceptions=True)


def kinds(results):
    return [getattr(result, "reason", type(result).__name__) for result in results]
