"""Bringing stored JSON up to today's version, for the migrations and for imported campaigns."""

from bot.core.table import Table
from bot.store.upgrades.entries import to_version_2
from bot.store.upgrades.sheets import Json, table_to_version_2

VERSION = 2


def upgraded_table(table: Json, version: int) -> Json:
    for step in (table_to_version_2,)[version - 1 :]:
        table = step(table)
    return table


def upgraded(records: list[Json], version: int, table: Table) -> list[Json]:
    for step in (to_version_2,)[version - 1 :]:
        step(records, table)
    return records
