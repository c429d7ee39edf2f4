"""Bring a sheet in from a file: as a new character, or over one that is in play."""

from dataclasses import replace
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Result
from bot.core.events import Secrecy
from bot.core.profiles import profile_of, with_profile
from bot.core.secrets import is_confided
from bot.core.table import Character
from bot.core.view import Redactable, View
from bot.features.characters.sheets import play as sheets
from bot.features.characters.sheets.play import Created, Edited, held_pools
from bot.text.portraits import is_upload
from mechanics.pools import Gauge
from mechanics.refusal import Refusal


class Imported(Created, Redactable, kind="imported"):
    # These are set only in the redacted event.
    pools: tuple[Gauge, ...] = ()
    advances: int = 0

    def redacted_for(self, view: View) -> Self:
        """Return the event with the pools and advances, since a file can claim anything."""
        sheet = self.character.sheet
        return replace(super().redacted_for(view), pools=held_pools(sheet), advances=sheet.advances)


class Overwritten(Edited, kind="overwritten"):
    # Whether the file had other pools, conditions or madnesses, which were not taken.
    has_other_state: bool

    @property
    def has_secret_command(self) -> bool:
        return True


def add(ctx: Attempt, character: Character, player: tuple[int, str] | None, is_npc: bool) -> Result:
    """Put an imported character on the table, for a player or as a hidden NPC."""
    table, owner = sheets.find_owner(ctx, player)
    try:
        names.check_free(ctx, character.name)
    except Refusal as taken:
        raise Refusal("import-name-taken", name=taken.facts["name"]) from None
    character = replace(character, id=ctx.id)
    if not is_npc:
        added = sheets.add_to_table(ctx.with_table(table), owner, character)
        return added.with_event_kind(Imported)

    if not ctx.is_gm:
        raise Refusal("import-npc", game=table.rules.kind)
    npc = replace(character, is_hidden=True, joined=table.sequence)
    event = Imported(character=npc, rules=table.rules)
    return Result(table.with_characters(npc), event, Secrecy.GM_ONLY)


def overwrite(ctx: Attempt, before: Character, new: Character, has_other_state: bool) -> Result:
    """Give a character in play the name, the sheet, the notes and the profile of another."""
    # No file has an uploaded portrait, so its lack takes none away.
    keeps_portrait = is_upload(before.portrait) and not new.portrait
    after = replace(
        with_profile(before, profile_of(new)),
        name=new.name,
        sheet=new.sheet,
        is_absent=new.is_absent,
        notes=new.notes,
        portrait=before.portrait if keeps_portrait else new.portrait,
    )
    if after == before and has_other_state:
        raise Refusal("import-only-state")
    result = sheets.rewrite(ctx, before, after)
    if is_confided(result.secrecy) and not ctx.is_gm:
        # A file can say anything, and nobody else would see what this one changed.
        raise Refusal("import-over-secret")
    return result.with_event_kind(Overwritten, has_other_state=has_other_state)
