"""The one path from a use case's result to an entry of the journal."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core import secrets
from bot.core.changes import changes
from bot.core.context import Attempt, Result, UseCase
from bot.core.dice import Tray
from bot.core.events import Corrected, Undone
from bot.core.games import game_of
from bot.core.journal import Entry, Joinable, Story
from bot.core.owed import kept_in_time, with_alarm
from bot.core.table import Table
from bot.core.validity import check_changes

# Each is given the table before a command, the table after it, and whether it was an undo.
# It may return a use case that must follow, such as beginning the turn that someone was left.
SEQUELS: list[Callable[[Table, Table, bool], UseCase | None]] = []
# At a table that asks for approval, each may put a request for it in place of a result.
REVIEWS: list[Callable[[Attempt, Result], Result]] = []


def record_all(
    ctx: Attempt, use_case: UseCase, at: int, new_id: Callable[[], int]
) -> list[tuple[Table, Story]]:
    """Run a use case, those that its result names, and any sequel. Return what `record` does."""
    result = use_case(ctx)
    if ctx.table.rules.needs_approval:
        for review in REVIEWS:
            result = review(ctx, result)
    table, first_story = record(ctx, result, at)
    recorded = [(table, first_story)]

    def next_attempt(about: tuple[Story, int] | None) -> Attempt:
        return replace(ctx, table=table, about=about, id=new_id(), tray=Tray(ctx.tray.source))

    for step in result.then:
        attempt = next_attempt((first_story, first_story.root.id))
        step_result = step(attempt)
        if step_result.joins and not first_story.has(step_result.joins.id):
            # One of several rolls may answer the card that the whole command was about.
            attempt = replace(attempt, about=ctx.about)
        table, story = record(attempt, step_result, at)
        recorded.append((table, story))
        if story.root.id == first_story.root.id:
            first_story = story
    if result.then:
        table = _keep_rolls_open(ctx.table, [each for each, _ in recorded])
        recorded[-1] = table, story

    for find_sequel in SEQUELS:
        if sequel := find_sequel(ctx.table, table, isinstance(result.event, Undone)):
            attempt = next_attempt(None)
            table, story = record(attempt, sequel(attempt), at)
            recorded.append((table, story))
    return recorded


def _keep_rolls_open(before: Table, tables: Sequence[Table]) -> Table:
    """Return the last of the tables, with all the rolls made on the way to it open to luck."""
    table = tables[-1]
    for character_id in table.last_rolls:
        latest = dict.fromkeys(each.last_rolls.get(character_id) for each in tables)
        made = tuple(id_ for id_ in latest if id_ and id_ != before.last_rolls.get(character_id))
        if len(made) > 1:
            table = replace(table, rolled_together={**table.rolled_together, character_id: made})
    return table


def record(ctx: Attempt, result: Result, at: int) -> tuple[Table, Story]:
    """Make an entry of a result. Return the new table, and the story that ends with that entry."""
    entry = ctx.entry_for(result, at)
    story = _story_with(ctx, entry)
    action = story.action(entry.id)

    table = result.table
    card = action.parent.event if action.parent else None
    if isinstance(card, Joinable) and not isinstance(entry.event, Undone | Corrected):
        table = card.after_joined_roll_changes(table, story, action)

    if table.rules is not ctx.table.rules:
        table = _with_fitted_sheets(table)

    if table is not ctx.table and (changed := tuple(changes(ctx.table, table))):
        check_changes(ctx.table, table, changed)
        entry = replace(entry, changes=changed)
        story = _story_with(ctx, entry)

    # What follows is not among the entry's changes, so an undo leaves it as it is.
    if entry.changes:
        table = kept_in_time(table, at)
    if table.reminds_after != ctx.table.reminds_after:
        # What was already owed may be late by the new measure.
        table = with_alarm(table, at)
    elif table.reminds_after and story.pending:
        table = with_alarm(table, at + table.reminds_after)

    new_rolls = {
        who.id: action.whole.id if action.is_in_group else each.id
        for each in (*entry.child_entries, entry)
        if (who := each.event.roller) and secrets.closes_last_roll(action, who)
    }
    last_rolls = {**table.last_rolls, **new_rolls} if new_rolls else table.last_rolls
    table = replace(table, sequence=entry.sequence, last_rolls=last_rolls)
    return secrets.after_recording(table, action, entry), story


def _with_fitted_sheets(table: Table) -> Table:
    """Return a table whose rules may have changed, by an undo too, with its sheets up to date."""
    game = game_of(table.rules)
    for character in table.characters.values():
        table = table.with_sheet(character, game.fitted(character.sheet))
    return table


def _story_with(ctx: Attempt, entry: Entry) -> Story:
    return ctx.story.with_entry(entry) if entry.card else Story((entry,))
