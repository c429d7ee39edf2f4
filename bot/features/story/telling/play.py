"""Make several rolls at once, by themselves or within a character's own words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from bot.core.context import Attempt, Context, Result, UseCase
from bot.core.dice import Tray
from bot.core.events import Event, ProseEvent
from bot.core.journal import Joinable, Story
from bot.core.secrets import is_public
from bot.core.table import Character, Who
from bot.core.view import Redactable, View
from bot.features.dice.requests import answers
from bot.features.dice.rolls.play import Rolled
from mechanics.dice.source import FairDice
from mechanics.refusal import Refusal

MARKS = "①②③④⑤⑥⑦⑧⑨⑩"


class Told(Joinable, Redactable, kind="told"):
    """Several rolls were made together. Each is an entry of its own, which joins this card."""

    groups_rolls = True
    is_own_move = True

    rollers: tuple[Who, ...]
    comment: str = ""

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.rollers

    def redacted_for(self, view: View) -> Self:
        return self if view.sees_everything else replace(self, comment="")


class Spoken(Told, ProseEvent, kind="spoken"):
    """Somebody posted some words, with a mark in place of each of their rolls."""

    # With nobody, it is the actor's own voice.
    who: Who | None
    portrait: str = ""
    is_deleted: bool = False

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(filter(None, (self.who, *self.rollers))))


class PostEdited(ProseEvent, kind="post-edited"):
    def apply_to(self, event: Spoken) -> Event:
        return replace(event, prose=self.prose)


class PostDeleted(Event, kind="post-deleted"):
    def apply_to(self, event: Spoken) -> Event:
        return replace(event, prose="", is_deleted=True)


def roll_together(ctx: Attempt, steps: Sequence[UseCase], comment: str) -> Result:
    """Make several rolls: all of them, or none if one is refused."""
    steps, rehearsed = _rehearse(ctx, steps)
    if len({result.secrecy for result in rehearsed}) > 1:
        raise Refusal("secret-among-public")
    if sum(map(_is_plain_roll, rehearsed)) > 1:
        event = Told(rollers=_rollers(rehearsed), comment=comment)
        return Result(ctx.table, event, rehearsed[0].secrecy, then=_joining_card(steps))

    # With one plain roll at most, each result has a card of its own.
    first = steps[0](ctx)
    if comment and isinstance(first.event, Rolled) and _is_plain_roll(first):
        comment = " · ".join(filter(None, [comment, first.event.comment]))
        first = replace(first, event=replace(first.event, comment=comment))
    return replace(first, then=tuple(steps[1:]))


def say_as(
    ctx: Attempt, speaker: Character | None, prose: Sequence[str], steps: Sequence[UseCase]
) -> Result:
    """Post some words with their rolls. `prose` is what goes before, between and after those."""
    steps, rehearsed = _rehearse(ctx, steps)
    if any(not is_public(result.secrecy) for result in rehearsed):
        raise Refusal("secret-among-public")

    text, numbers = prose[0], iter(MARKS)
    for result, words in zip(rehearsed, prose[1:], strict=True):
        text += (next(numbers) if _is_plain_roll(result) else "🎲") + words
    event = Spoken(
        rollers=_rollers(rehearsed),
        who=speaker.who if speaker else None,
        prose=text,
        portrait=speaker.portrait if speaker else "",
    )
    return Result(ctx.table, event, then=_joining_card(steps))


def is_post(story: Story) -> bool:
    return isinstance(story.entries[0].event, Spoken)


def ever_began_with(story: Story, text: str) -> bool:
    """Return whether a post's words began with a text, when it was made or after any edit."""
    events = [entry.event for entry in story.entries]
    return any(isinstance(each, ProseEvent) and each.prose.startswith(text) for each in events)


def editable_post(ctx: Context) -> Spoken:
    """Return the post at hand, or refuse anyone but its author."""
    if ctx.action.entry.actor != ctx.actor.id:
        raise Refusal("post-not-yours")
    return _standing_post(ctx)


def edit_post(ctx: Attempt, prose: str) -> Result:
    """Change a post's words. Its rolls stay as they fell."""
    if editable_post(ctx).prose == prose:
        raise Refusal("nothing-changes")
    return Result(ctx.table, PostEdited(prose=prose), amends=ctx.action)


def require_may_delete(ctx: Context) -> None:
    if not ctx.is_gm and ctx.action.entry.actor != ctx.actor.id:
        raise Refusal("post-not-yours")


def delete_post(ctx: Attempt) -> Result:
    """Delete a post's words, as its author or a GM. Its rolls stay as they fell."""
    require_may_delete(ctx)
    _standing_post(ctx)
    return Result(ctx.table, PostDeleted(), amends=ctx.action)


def _standing_post(ctx: Context) -> Spoken:
    post = ctx.action.event_as(Spoken)
    if post.is_deleted:
        raise Refusal("post-deleted")
    return post


def _rehearse(ctx: Attempt, steps: Sequence[UseCase]) -> tuple[Sequence[UseCase], list[Result]]:
    """Run steps with dice that do not count, so that a fault in the last leaves the first unrolled.

    Return the steps to run in earnest, and the result of each rehearsal. The first roll that a
    waiting card asks for becomes its answer, and goes last so that it can still take luck.
    """
    trial, results = replace(ctx, tray=Tray(FairDice())), []
    for step in steps:
        results.append(step(trial))
        trial.tray.check_limit()
        trial = trial.with_table(results[-1].table)

    for at, result in enumerate(results):
        if answer := answers.as_answer(ctx, result):
            results[at] = replace(result, joins=ctx.action)
            return [*steps[:at], *steps[at + 1 :], answer], results
    return steps, results


def _is_plain_roll(result: Result) -> bool:
    """Say whether a result goes on the shared card. An attack, an answer or a table has its own."""
    return type(result.event) is Rolled and not result.joins


def _rollers(results: Iterable[Result]) -> tuple[Who, ...]:
    rollers = [who for result in results if _is_plain_roll(result) for who in result.event.subjects]
    return tuple(dict.fromkeys(rollers))


def _joining_card(steps: Sequence[UseCase]) -> tuple[UseCase, ...]:
    """Return steps whose plain rolls join the card of the action that they follow."""

    def run_and_join(step: UseCase, ctx: Attempt) -> Result:
        result = step(ctx)
        return replace(result, joins=ctx.action) if _is_plain_roll(result) else result

    return tuple(partial(run_and_join, step) for step in steps)
