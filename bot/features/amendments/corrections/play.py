"""Correcting an action: it is taken back, and run again as corrected on the dice that fell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pydantic_core import to_jsonable_python

from bot.core.changes import changes
from bot.core.context import Attempt, Context, Result
from bot.core.corrections import Correction
from bot.core.dice import Drawn, Replay
from bot.core.events import Corrected, Event, Redone, Revision, Secrecy, Undone
from bot.core.journal import Action, Entry, Story
from bot.core.secrets import Sight, keeps_audience
from bot.core.table import Table, Who
from bot.core.view import View
from bot.features.amendments.undo.play import check_unused
from bot.features.dice.rolls.play import OfTheCard
from mechanics.pools import Gauge
from mechanics.refusal import Refusal
from mechanics.sheet import without


def check_correctable(ctx: Context) -> None:
    """Refuse an action that the actor may not correct. It goes before her line is read."""
    if View.of(ctx, ctx.actor).sight is Sight.NOTHING:
        raise Refusal("no-such-action")
    require_right(ctx)


def correct(ctx: Attempt, correction: Correction) -> Result:
    check_correctable(ctx)
    try:
        return _corrected(ctx, ctx.action, correction)
    except OfTheCard:
        require_right(replace(ctx, about=(ctx.story, ctx.story.root.id)))
        return _corrected(ctx, ctx.story.root, correction)


def is_at_hand(ctx: Context, entry: Entry, story: Story) -> bool:
    """Whether an entry stands, and is one that the actor's «the last thing» could mean."""
    action = story.action(entry.id)
    is_gone = (
        action.is_undone or entry.id in action.undone_entry_ids or isinstance(entry.event, Undone)
    )
    who = action.event.roller if entry.event.is_own_move else None
    is_theirs = entry.actor == ctx.actor.id or (who is not None and who.owner == ctx.actor.id)
    is_done = not (is_gone or entry.event.is_automatic)
    return is_done and action.secrecy is not Secrecy.OWN and (ctx.is_gm or is_theirs)


def meant(ctx: Context) -> Action:
    root = ctx.story.root
    return root if ctx.is_gm and root.event.is_corrected_whole else ctx.action


def require_right(ctx: Context) -> None:
    """The GM corrects anything, and a player their own open roll, unless the GM asked for it."""
    if ctx.is_gm:
        return
    action, game = ctx.action, ctx.table.rules.kind
    who = action.event.roller
    if who is None or not ctx.controls(who):
        raise Refusal("correct-own-only", game=game)
    if action.parent and not (action.parent.event.roller or action.is_in_group):
        raise Refusal("correct-requested", game=game)
    if not View.of(ctx, ctx.actor).is_roll_open:
        is_final = getattr(action.event, "is_final", False)
        raise Refusal("correct-settled" if is_final else "roll-closed", name=who.name)


def _corrected(ctx: Attempt, action: Action, correction: Correction) -> Result:
    """What was added to the action is run again after it, each entry on the table of its time."""
    assert ctx.timeline is not None
    if not action.event_as(Event).can_be_corrected():
        raise Refusal("not-correctable")
    check_unused(action)
    stated, *added = _to_run_again(action)
    bought, correction = correction.bought, replace(correction, bought=None)
    revision, result = _again(ctx, stated, ctx.story, correction, action.entry.dice)
    assert result is not None
    if not keeps_audience(action, result.event.subjects, result.secrecy):
        raise Refusal("correct-audience")
    revisions, whole = [revision], replace(result, amends=action, secrecy=Secrecy.OPEN)

    def told(dropping: Sequence[Entry]) -> tuple[Corrected, Story]:
        event = Corrected(revisions=(*revisions, *(Revision(each.id, None) for each in dropping)))
        return event, ctx.story.with_entry(ctx.entry_for(replace(whole, event=event)))

    # A share that was undone is back if the correction names it.
    shares = [
        e for e in action.effective_entries if isinstance(e.event, Undone) and correction.targets
    ]
    for at, entry in enumerate(added):
        _, story = told([*added[at:], *shares])
        unchanged = Correction(bought=bought)
        revisions.append(_again(ctx, entry, story, unchanged, entry.dice)[0])
    event, story = told(shares)
    after = story.action(action.id).event
    if after == action.event:
        raise Refusal("nothing-changes")
    table = ctx.timeline.rewritten(ctx.story, story)
    if (who := action.event.roller) != after.roller and who:
        # It is no longer the first character's to add to, nor the second's latest roll.
        stale = [who.id] if table.last_rolls.get(who.id) == action.id else []
        table = replace(table, last_rolls=without(table.last_rolls, *stale))
    since = sorted(_moved_since(table, revisions, result), key=lambda each: each[0].name)
    event = replace(event, since=tuple(since))
    return replace(whole, table=table, event=event)


def _moved_since(
    table: Table, revisions: list[Revision], stated: Result
) -> Iterator[tuple[Who, Gauge]]:
    # A card may show a pool that it did not move, as of one who resists a horror.
    left = {
        ("characters", str(each.id), "sheet", "pools", reserve): to_jsonable_python(pool)
        for each in stated.table.existing_characters(stated.event.subjects)
        for reserve, pool in each.sheet.pools.items()
        if reserve in stated.event.totals
    } | {change.key: change.after for each in revisions for change in each.changes}
    for (*path, reserve), pool in left.items():
        character = table.characters.get(int(path[1])) if path[2:] == ["sheet", "pools"] else None
        if character and to_jsonable_python(character.sheet.pools[reserve]) != pool:
            yield character.who, character.sheet.gauge(reserve)


def _to_run_again(action: Action) -> list[Entry]:
    """The entry that last stated the action whole, and those since that depend on it."""
    entries = [entry for entry in action.effective_entries if entry.event.can_be_corrected()]
    start = max((at for at, e in enumerate(entries) if isinstance(e.event, Redone)), default=0)
    return entries[start:]


def _again(
    ctx: Attempt, entry: Entry, story: Story, correction: Correction, dice: Drawn
) -> tuple[Revision, Result | None]:
    assert ctx.timeline is not None
    then = ctx.timeline.before(entry.sequence, story)
    named = correction.targets or entry.event.subjects
    newer = [who for who in named if who.id not in then.characters]
    then = then.with_characters(*ctx.table.existing_characters(newer))
    rerun = replace(ctx, table=then, about=(story, entry.id), id=entry.id, replay=Replay(dice))
    result = entry.event.rerun_with_correction(rerun, correction)
    changed = tuple(changes(then, result.table)) if result else ()
    for who in newer:
        # It may be aimed at someone who came later, but can have done nothing to them.
        if any(change.key[:2] == ("characters", str(who.id)) for change in changed):
            raise Refusal("correct-too-new", name=who.name)
    return Revision(entry.id, result.event if result else None, changed), result
