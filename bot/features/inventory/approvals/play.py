"""Hold a player's new sheet, or her change of scores, until the GM approves it.

The result of her use case is not recorded. Its event is kept in a `Submitted` instead, and its
changes are made by the entry that approves it. So it holds whatever command or button she used.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Self

from bot.core import replay
from bot.core.changes import changes
from bot.core.context import Attempt, Result
from bot.core.events import AnyEvent, Event
from bot.core.games import AnyGame
from bot.core.journal import Joinable, Story
from bot.core.purse import purse_of
from bot.core.recording import REVIEWS
from bot.core.stored import Sheet, adapter
from bot.core.table import PURSE, Character, Table, Who
from bot.core.validity import check_changes
from bot.core.view import Redactable, View
from bot.features.characters.sheets.groups import GroupEdited
from bot.features.characters.sheets.play import Created, Edited
from bot.features.inventory.gear.play import Equipped
from bot.features.inventory.shop.play import Traded
from mechanics.refusal import Refusal
from mechanics.things import Thing

Verdict = Literal["approved", "declined", "withdrawn"]

# The fields of a sheet that are its player's taste, such as how she throws her dice.
_PREFERENCES = ("mode",)


class Submitted(Joinable, Redactable, kind="submitted"):
    """A new sheet or an edit that waits for the GM, or that did."""

    proposed: AnyEvent
    verdict: Verdict | None = None

    @property
    def is_new_sheet(self) -> bool:
        return isinstance(self.proposed, Created)

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.proposed.subjects

    @property
    def has_secret_command(self) -> bool:
        return self.proposed.has_secret_command

    @property
    def pictures(self) -> tuple[str, ...]:
        return tuple(edit.after.portrait for edit in _edits_in(self.proposed))

    def unapplied_characters(self, story: Story) -> Sequence[Who]:
        return () if self.verdict else self.subjects

    def is_left_to_gm(self, table: Table, story: Story) -> bool:
        return True

    def redacted_for(self, view: View) -> Self:
        if isinstance(self.proposed, Redactable):
            return replace(self, proposed=self.proposed.redacted_for(view))
        return self


class Reviewed(Event, kind="reviewed"):
    verdict: Verdict

    def apply_to(self, event: Submitted) -> Event:
        return replace(event, verdict=self.verdict)


def hold_for_approval(ctx: Attempt, result: Result) -> Result:
    """Return a result as it is or, if it is one that the GM must approve, its submission."""
    event = result.event
    if ctx.is_gm:
        return result
    if isinstance(event, Created) or any(_must_wait(ctx.game, e) for e in _edits_in(event)):
        # What could never be approved is refused now.
        check_changes(ctx.table, result.table, changes(ctx.table, result.table))
        return Result(ctx.table, Submitted(proposed=event), result.secrecy)
    return result


REVIEWS.append(hold_for_approval)


def _edits_in(event: Event) -> Sequence[Edited]:
    if isinstance(event, GroupEdited):
        return event.edits
    return [event] if isinstance(event, Edited) else []


def _must_wait(game: AnyGame, edit: Edited) -> bool:
    """Return whether an edit changes scores. The GM approved a trade by setting its price."""
    before, after = edit.before.sheet, edit.after.sheet
    if isinstance(edit, Traded):
        return False
    if isinstance(edit, Equipped):
        had = _things_with_numbers(game, before)
        return any(thing not in had for thing in _things_with_numbers(game, after))
    return any(change.key[0] not in _PREFERENCES for change in changes(before, after))


def _things_with_numbers(game: AnyGame, sheet: Sheet) -> list[Thing]:
    """Return a sheet's weapons, spells, abilities and whatever modifies a score, uncounted."""
    things = [replace(belonging.thing, count=1) for belonging in game.belongings(sheet)]
    return [each for each in things if each.is_weapon or each.is_worn or not each.is_carried]


def approve(ctx: Attempt) -> Result:
    """Make the submitted change on the table as it now is."""
    ctx.require_gm()
    proposed = _waiting_submission(ctx).proposed
    table = ctx.table
    if isinstance(proposed, Created):
        character = replace(proposed.character, sheet=ctx.game.fitted(proposed.character.sheet))
        assert character.owner is not None
        playing = {**table.playing, character.owner: character.id}
        table = replace(table.with_characters(character), playing=playing)
    for edit in _edits_in(proposed):
        table = table.with_characters(_with_edit(ctx, edit))
    return Result(table, Reviewed(verdict="approved"), amends=ctx.action)


def _with_edit(ctx: Attempt, edit: Edited) -> Character:
    """Return a character with an earlier edit, or refuse if the same values have changed since."""
    character = purse_of(ctx) if edit.who.id == PURSE else ctx.character_in_play(edit.who)
    slot = str(character.id)
    document = {"characters": {slot: adapter(Character).dump_python(character, mode="json")}}
    if replay.play(document, list(changes(edit.before, edit.after, ("characters", slot)))):
        raise Refusal("approval-stale", name=character.name)
    edited: Character = adapter(Character).validate_python(document["characters"][slot])
    return replace(edited, sheet=ctx.game.fitted(edited.sheet))


def decline(ctx: Attempt) -> Result:
    """Turn down a submission. Its own player may, which withdraws it."""
    is_own = ctx.action.entry.actor == ctx.actor.id
    if not is_own:
        ctx.require_gm()
    _waiting_submission(ctx)
    return Result(
        ctx.table, Reviewed(verdict="withdrawn" if is_own else "declined"), amends=ctx.action
    )


def _waiting_submission(ctx: Attempt) -> Submitted:
    submitted = ctx.action.event_as(Submitted)
    if submitted.verdict:
        raise Refusal("button-stale")
    return submitted
