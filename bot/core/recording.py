"""The one path from what a use case gives back to an entry of the journal."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core import secrets
from bot.core.changes import changes
from bot.core.context import Attempt, Result, UseCase
from bot.core.dice import Tray
from bot.core.events import Corrected, Undone
from bot.core.journal import Entry, Story
from bot.core.table import Table
from bot.core.unnaming import without_secret_names
from bot.core.validity import check_changes

# Each compares the table before an action and after it, and may give a use case that must follow.
# It is also told whether that action was an undo.
SEQUELS: list[Callable[[Table, Table, bool], UseCase | None]] = []


def record_all(
    ctx: Attempt, use_case: UseCase, at: int, new_id: Callable[[], int]
) -> list[tuple[Table, Story]]:
    """A use case, and then each that its result calls for."""
    before, result = ctx.table, use_case(ctx)
    done, about = [record(ctx, result, at)], ctx.about
    first = done[0][1]
    for step in result.then:
        ctx = replace(
            ctx,
            table=done[-1][0],
            about=(first, first.root.id),
            id=new_id(),
            tray=Tray(ctx.tray.source),
        )
        part = step(ctx)
        # One of several rolls may answer the card that they all came about.
        is_answer = part.joins and not first.has(part.joins.id)
        done.append(record(replace(ctx, about=about) if is_answer else ctx, part, at))
        first = done[-1][1] if done[-1][1].root.id == first.root.id else first
    if result.then:
        done[-1] = _open_together(before, [table for table, _ in done]), done[-1][1]
    for find_sequel in SEQUELS:
        if sequel := find_sequel(before, done[-1][0], isinstance(result.event, Undone)):
            tray = Tray(ctx.tray.source)
            ctx = replace(ctx, table=done[-1][0], about=None, id=new_id(), tray=tray)
            done.append(record(ctx, sequel(ctx), at))
    return done


def _open_together(before: Table, tables: Sequence[Table]) -> Table:
    """Return the last of the tables, with all the rolls made on the way to it open to luck."""
    table, together = tables[-1], {}
    for character_id in table.last_rolls:
        latest = dict.fromkeys(each.last_rolls.get(character_id) for each in tables)
        made = tuple(id_ for id_ in latest if id_ and id_ != before.last_rolls.get(character_id))
        if len(made) > 1:
            together[character_id] = made
    if not together:
        return table
    return replace(table, rolled_together={**table.rolled_together, **together})


def record(ctx: Attempt, result: Result, at: int) -> tuple[Table, Story]:
    """The table afterwards, and the story of the card, which ends with the new entry."""
    if result.table.veils:
        result = without_secret_names(result.table, result)
    entry, table = ctx.entry_for(result, at), result.table
    story = _with(ctx, entry)
    action = story.action(entry.id)
    if action.parent and not isinstance(entry.event, Undone | Corrected):
        table = action.parent.event.after_joined_roll_changes(table, story, action)
    if table is not ctx.table and (changed := tuple(changes(ctx.table, table))):
        check_changes(ctx.table, table, changed)
        story = _with(ctx, replace(entry, changes=changed))
    rolls = {
        who.id: action.whole.id if action.is_in_group else each.id
        for each in ([*entry.child_entries, entry] if entry.children else [entry])
        if (who := each.event.roller) and secrets.closes_last_roll(action, who)
    }
    last_rolls = {**table.last_rolls, **rolls} if rolls else table.last_rolls
    table = replace(table, sequence=entry.sequence, last_rolls=last_rolls)
    if not action.is_undone:
        table = secrets.veiling(secrets.revealing(table, action), action)
    return table, story


def _with(ctx: Attempt, entry: Entry) -> Story:
    return ctx.story.with_entry(entry) if entry.card else Story((entry,))
