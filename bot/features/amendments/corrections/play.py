"""Correcting an action, by running it again with other values on the dice that fell.

The action runs again on the table of its time, and then so does each amendment that depends on
it, such as luck or applied damage. A `Corrected` entry holds what each now comes to, and
`core/timeline.py` works out the table from there, as it does for an undo.
"""

from collections.abc import Sequence
from dataclasses import replace

from pydantic_core import to_jsonable_python

from bot.core.changes import changes
from bot.core.context import Attempt, Context, Result
from bot.core.corrections import Correctable, Correction, Restatement, SharedDifficulty
from bot.core.dice import Drawn, Replay
from bot.core.events import Corrected, Event, Revision, Secrecy, Undone
from bot.core.journal import Action, Entry, Story
from bot.core.secrets import Sight, is_personal, keeps_audience, sight
from bot.core.table import Table, Who
from bot.features.amendments.undo.play import check_answer_unused
from mechanics.pools import Gauge
from mechanics.refusal import Refusal
from mechanics.sheet import without


def could_be_latest(ctx: Context, entry: Entry, story: Story) -> bool:
    """Return whether a `/corregir` that names no action could mean an entry."""
    action = story.action(entry.id)
    if action.is_undone or entry.id in action.undone_entry_ids or is_personal(action.secrecy):
        return False
    if isinstance(entry.event, Undone) or entry.event.is_automatic:
        return False
    who = action.event.roller
    is_their_roll = entry.event.is_own_move and who is not None and who.owner == ctx.actor.id
    return ctx.is_gm or entry.actor == ctx.actor.id or is_their_roll


def action_to_correct(ctx: Context) -> Action:
    """Return the action that a `/corregir` means, given that the entry at hand is the latest."""
    root = ctx.story.root
    if ctx.is_gm and isinstance(root.event, Correctable) and root.event.is_corrected_whole:
        return root
    return ctx.action


def check_correctable(ctx: Context) -> None:
    """Refuse an action that the actor may not correct, or may not even know of."""
    if sight(ctx.table, ctx.action, ctx.actor) is Sight.NOTHING:
        raise Refusal("no-such-action")
    check_may_correct(ctx)


def check_may_correct(ctx: Context) -> None:
    """Refuse anyone but a GM, or a player on their own open roll that the GM did not ask for."""
    if ctx.is_gm:
        return
    action, game = ctx.action, ctx.table.rules.kind
    who = action.event.roller
    if who is None or not ctx.controls(who):
        raise Refusal("correct-own-only", game=game)
    if action.parent and not (action.parent.event.roller or action.is_in_group):
        raise Refusal("correct-requested", game=game)
    if not action.is_roll_open(ctx.table):
        raise Refusal("correct-settled" if action.event.is_final else "roll-closed", name=who.name)


def correct(ctx: Attempt, correction: Correction) -> Result:
    """Correct the action at hand or, for an answer's difficulty, the card that it answers."""
    check_correctable(ctx)
    try:
        return _correct(ctx, ctx.action, correction)
    except SharedDifficulty:
        check_may_correct(replace(ctx, about=(ctx.story, ctx.story.root.id)))
        return _correct(ctx, ctx.story.root, correction)


def _correct(ctx: Attempt, action: Action, correction: Correction) -> Result:
    if not isinstance(action.event_as(Event), Correctable):
        raise Refusal("not-correctable")
    check_answer_unused(action)

    first, *amendments = _entries_to_rerun(action)
    own_correction = replace(correction, bought=None)
    revision, result = _rerun(ctx, first, ctx.story, own_correction, action.entry.dice)
    assert result is not None
    if not keeps_audience(action, result.event.subjects, result.secrecy):
        raise Refusal("correct-audience")

    # This keeps any roll that the action now makes by itself, such as a new target's save.
    result = replace(result, amends=action, secrecy=Secrecy.OPEN)
    revisions = [revision]
    if correction.targets:
        # Naming the targets anew cancels any undo of a share.
        undos = [each for each in action.effective_entries if isinstance(each.event, Undone)]
        revisions += _cancelling(undos)
    for index, entry in enumerate(amendments):
        # Each must find the action as corrected so far, without itself or what came after it.
        story = _story_with(ctx, result, revisions + _cancelling(amendments[index:]))
        revision, _ = _rerun(ctx, entry, story, Correction(bought=correction.bought), entry.dice)
        revisions.append(revision)

    story = _story_with(ctx, result, revisions)
    corrected = story.action(action.id).event
    if corrected == action.event:
        raise Refusal("nothing-changes")
    assert ctx.timeline is not None
    table = ctx.timeline.table_after_rewriting(ctx.story, story)

    who = action.event.roller
    if who and who != corrected.roller and table.last_rolls.get(who.id) == action.id:
        # The roll is now another character's, so the first can no longer add to it.
        table = replace(table, last_rolls=without(table.last_rolls, who.id))
    since = _pools_moved_since(table, first, corrected, revisions)
    event = Corrected(revisions=tuple(revisions), since=since)
    return replace(result, table=table, event=event)


def _entries_to_rerun(action: Action) -> list[Entry]:
    """Return the entry that last stated an action whole, and the amendments that depend on it."""
    entries: list[Entry] = []
    for entry in action.effective_entries:
        if isinstance(entry.event, Restatement):
            entries.clear()
        if isinstance(entry.event, Correctable):
            entries.append(entry)
    return entries


def _cancelling(entries: Sequence[Entry]) -> list[Revision]:
    return [Revision(entry.id, None) for entry in entries]


def _story_with(ctx: Attempt, result: Result, revisions: Sequence[Revision]) -> Story:
    """Return the card's story as it would be after a correction with these revisions."""
    result = replace(result, event=Corrected(revisions=tuple(revisions)))
    return ctx.story.with_entry(ctx.entry_for(result))


def _rerun(
    ctx: Attempt, entry: Entry, story: Story, correction: Correction, dice: Drawn
) -> tuple[Revision, Result | None]:
    """Run an entry's use case again on the table of its time, and return what it comes to."""
    assert ctx.timeline is not None
    assert isinstance(entry.event, Correctable)
    table = ctx.timeline.table_before(entry.sequence, story)
    # It may be aimed at a character who came later, as long as it does nothing to them.
    named = correction.targets or entry.event.subjects
    newcomers = [who for who in named if who.id not in table.characters]
    table = table.with_characters(*ctx.table.existing_characters(newcomers))

    attempt = replace(ctx, table=table, about=(story, entry.id), id=entry.id, replay=Replay(dice))
    result = entry.event.rerun_with_correction(attempt, correction)
    if result is None:
        return Revision(entry.id, None), None
    changed = tuple(changes(table, result.table))
    for who in newcomers:
        if any(change.character_id == who.id for change in changed):
            raise Refusal("correct-too-new", name=who.name)
    # An adventure's step stays done when its action is corrected.
    changed += tuple(change for change in entry.changes if change.key[0] == "steps_done")
    return Revision(entry.id, result.event, changed), result


def _pools_moved_since(
    table: Table, entry: Entry, corrected: Event, revisions: list[Revision]
) -> tuple[tuple[Who, Gauge], ...]:
    """Return the pools that are no longer as the card of a corrected entry shows them."""
    # The card may show a pool that it no longer moves, as of someone who now resists a horror.
    ids: list[int | None] = [who.id for who in corrected.subjects]
    shown = {(c.character_id, c.pool): c.before for c in entry.changes if c.character_id in ids}
    shown |= {(c.character_id, c.pool): c.after for each in revisions for c in each.changes}

    moved = []
    for (character_id, pool), value in shown.items():
        character = table.characters.get(character_id or 0)
        if character is None or pool is None or pool not in character.sheet.pool_specs:
            continue
        if to_jsonable_python(character.sheet.pools[pool]) != value:
            moved.append((character.who, character.sheet.gauge(pool)))
    return tuple(sorted(moved, key=lambda each: each[0].name))
