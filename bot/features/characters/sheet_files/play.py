"""Bringing a sheet in from a file: as a new character, or over one that is in play."""

from dataclasses import replace
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.events import Secrecy
from bot.core.secrets import is_confided
from bot.core.table import Character
from bot.core.view import Redactable, View
from bot.features.characters.sheet_files.format import read_character, write_character
from bot.features.characters.sheets import play as sheets
from bot.features.characters.sheets.play import Created, Edited, held_pools
from bot.text.documents import Node
from mechanics.pools import Gauge
from mechanics.refusal import Refusal

MAX_MEGABYTES = 2


class Imported(Created, Redactable, kind="imported"):
    # Only as it is seen.
    pools: tuple[Gauge, ...] = ()
    advances: int = 0

    def redacted_for(self, view: View) -> Self:
        """A file can say anything, so the table reads what it arrives with."""
        sheet = self.character.sheet
        return replace(super().redacted_for(view), pools=held_pools(sheet), advances=sheet.advances)


class Overwritten(Edited, kind="overwritten"):
    # Whether the file had other pools, conditions or madnesses, which were not taken.
    has_other_state: bool

    @property
    def has_secret_command(self) -> bool:
        return True


def add(ctx: Attempt, document: Node, player: tuple[int, str] | None) -> Result:
    table, owner = sheets.seating(ctx, player)
    character, is_npc = read_character(document, table.rules)
    try:
        names.check_free(ctx, character.name)
    except Refusal as taken:
        raise Refusal("import-name-taken", name=taken.facts["name"]) from None
    character = replace(character, id=ctx.id)
    if is_npc and player is None:
        return _add_npc(ctx, character)
    return sheets.seat(ctx.with_table(table), owner, character).with_event_kind(Imported)


def _add_npc(ctx: Attempt, npc: Character) -> Result:
    if not ctx.is_gm:
        raise Refusal("import-npc", game=ctx.table.rules.kind)
    npc = replace(npc, is_hidden=True, joined=ctx.table.sequence)
    event = Imported(character=npc, rules=ctx.table.rules)
    return Result(ctx.table.with_characters(npc), event, Secrecy.GM_ONLY)


def overwrite(ctx: Attempt, document: Node, name: str) -> Result:
    """An edit like any other, so it refills no pool and lifts no madness."""
    before = names.own(ctx, name)
    read, _ = read_character(document, ctx.table.rules)
    sheet = read.sheet.with_play_state_of(before.sheet)
    has_other_state = write_character(read) != write_character(replace(read, sheet=sheet))
    after = replace(before, name=read.name, sheet=sheet, is_absent=read.is_absent)
    after = replace(after, notes=read.notes, portrait=read.portrait)
    if after == before and has_other_state:
        raise Refusal("import-only-state")
    result = sheets.rewrite(ctx, before, after)
    if is_confided(result.secrecy) and not ctx.is_gm:
        # A file can say anything, and nobody else would see what this one changed.
        raise Refusal("import-over-secret")
    return result.with_event_kind(Overwritten, has_other_state=has_other_state)
