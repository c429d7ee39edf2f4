"""Bringing stored JSON up to today's version, for the migrations and for imported campaigns."""

from bot.core.stored import adapter
from bot.core.table import Table
from bot.store.upgrades.entries import to_version_2
from bot.store.upgrades.sheets import Json, table_to_version_2
from bot.store.upgrades.values import Upgrade

VERSION = 3


class FileUpgrade:
    """Upgrades the parts of one campaign file: its table first, and then its cards."""

    def __init__(self, version: int) -> None:
        self._version = version
        self._values: Upgrade | None = None

    def table(self, table: Json) -> Json:
        """Return the JSON of the file's table, upgraded."""
        if self._version < 2:
            table = table_to_version_2(table)
        if self._version < 3:
            old: Table = adapter(Table).validate_python(table)
            self._values = values = Upgrade(old.rules, old.library)
            library = table.get("library", {})
            table["library"] = {slot: values.entry(each) for slot, each in library.items()}
            table["members"] = {id_: values.member(m) for id_, m in table["members"].items()}
        return table

    def card(self, records: list[Json], table: Table) -> list[Json]:
        """Upgrade the entries of one card in place, and return them."""
        if self._version < 2:
            to_version_2(records, table)
        if self._values:
            for record in records:
                self._values.record(record)
        return records
