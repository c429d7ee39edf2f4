"""Correcting an action: its dice stay, the rest is taken back and applied again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import singledispatch

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.games import reread_roll
from bot.core.journal import Event, Redone, Secrecy
from bot.core.reversal import reverse
from bot.core.secrets import Sight, appearing, in_public, secrecy_about, sight, takes_more
from bot.core.table import Character, Table, Who
from bot.features.adjustments.play import Adjusted, apply_shift, check_shift
from bot.features.requests.play import Requested
from bot.features.rolls.play import Rolled
from bot.features.undo.play import changes_of, check_unused
from bot.games.d6.horror.play import Horrified, HorrorRedone, strike
from bot.text.adjustments import Shift
from bot.text.corrections import Correction, line_of, read_correction, reread_shift
from bot.text.rolls import Roll
from mechanics.refusal import Refusal
from mechanics.rolls import Stake
from mechanics.sheet import without


@dataclass(frozen=True, kw_only=True)
class RollCorrected(Event, kind="roll-corrected"):
    # Without its boosts, which are amendments of their own and may yet be undone.
    roll: Roll
    who: Who | None
    line: str

    def amend(self, event: Event) -> Event:
        assert isinstance(event, Rolled)
        roll = replace(self.roll, boosts=event.roll.boosts)
        pool = event.pool if self.who == event.who else None
        return replace(event, roll=roll, who=self.who, was=event.roll, pool=pool, line=self.line)


@dataclass(frozen=True, kw_only=True)
class RequestCorrected(Event, kind="request-corrected"):
    difficulty: int

    def amend(self, event: Event) -> Event:
        assert isinstance(event, Requested)
        return replace(event, plan=replace(event.plan, difficulty=self.difficulty), was=event.plan)


@dataclass(frozen=True, kw_only=True)
class Readjusted(Redone, kind="readjusted"):
    after: Adjusted


def correct(ctx: Attempt, text: str) -> Result:
    action = ctx.action
    if sight(ctx.table, action, ctx.actor) is Sight.NOTHING:
        raise Refusal("no-such-action")
    require_right(ctx)
    check_unused(action)
    return corrected(action.event_as(Event), ctx, read_correction(text))


def own_last_roll(ctx: Context) -> int:
    entry_id = ctx.table.last_rolls.get(names.own(ctx).id)
    if entry_id is None:
        raise Refusal("no-such-action")
    return entry_id


def require_right(ctx: Context) -> None:
    """The GM corrects anything, and a player their own open roll, unless the GM asked for it."""
    if ctx.is_gm:
        return
    action, game = ctx.action, ctx.table.rules.kind
    who = action.event.who if isinstance(action.event, Rolled) else None
    if who is None or not ctx.controls(who):
        raise Refusal("correct-own-only", game=game)
    if action.parent and not isinstance(action.parent.event, Rolled):
        raise Refusal("correct-requested", game=game)
    if not takes_more(ctx.table, action):
        raise Refusal("roll-closed", name=who.name)


def is_correctable(event: Event) -> bool:
    return corrected.dispatch(type(event)) is not corrected.dispatch(Event)


@singledispatch
def corrected(event: Event, ctx: Attempt, correction: Correction) -> Result:
    raise Refusal("not-correctable")


def before_action(ctx: Attempt) -> Attempt:
    """The turn at a table where the action never happened."""
    return ctx.at(reverse(ctx.table, changes_of(ctx.story, ctx.action)))


@corrected.register
def correct_roll(event: Rolled, ctx: Attempt, correction: Correction) -> Result:
    action, table, who = ctx.action, ctx.table, event.who
    character = ctx.controlled(who) if who else None
    if correction.targets is not None:
        character = _other_roller(ctx, event, correction.targets)
        is_open = action.secrecy is Secrecy.OPEN
        table = appearing(table, character) if is_open else table
        if who and who.id != character.id and table.last_rolls.get(who.id) == action.id:
            # It is no longer the first character's to add to, nor the second's latest roll.
            table = replace(table, last_rolls=without(table.last_rolls, who.id))
        who = in_public(character) if is_open else character.who
    sheet = character.sheet if character else None
    roll = reread_roll(event.roll, correction.line, table.rules, sheet, who != event.who)
    if roll.difficulty != event.roll.difficulty and (action.parent or type(event) is not Rolled):
        return _correct_shared_difficulty(ctx, roll, event)
    if roll == event.roll and who == event.who:
        raise Refusal("nothing-changes")
    check_boosts(roll)
    line = f"{line_of(roll)} # {event.comment}".strip(" #") if event.line else ""
    change = RollCorrected(roll=replace(roll, boosts=()), who=who, line=line)
    return Result(table, change, amends=action)


def _other_roller(ctx: Attempt, event: Rolled, name: str) -> Character:
    if event.roll.boosts or ctx.action.parent or type(event) is not Rolled:
        raise Refusal("correct-roller")
    character = names.own(ctx, name)
    keeper = event.who.owner if event.who else ctx.action.entry.actor
    # Its public notice names the character, and its owner reads the rest.
    if ctx.action.secrecy is Secrecy.PRIVATE and (character.is_hidden or character.owner != keeper):
        raise Refusal("correct-secret-roller")
    return character


def _correct_shared_difficulty(ctx: Attempt, roll: Roll, event: Rolled) -> Result:
    """The difficulty of an answer is its request's, and so everyone's."""
    parent = ctx.action.parent
    if not (parent and isinstance(parent.event, Requested) and roll.difficulty is not None):
        raise Refusal("correct-shared-difficulty")
    if replace(roll, difficulty=event.roll.difficulty) != event.roll:
        raise Refusal("correct-one-thing")
    return Result(ctx.table, RequestCorrected(difficulty=roll.difficulty), amends=parent)


def check_boosts(roll: Roll) -> None:
    """What was put into the roll must be allowed in the corrected one too."""
    bare = replace(roll, boosts=())
    for boost in roll.boosts:
        if not boost.faces:
            raise Refusal("correct-sacrifice")
        bare.unthrown().admit(Stake(boost.reserve, boost.points))


@corrected.register
def _(event: Requested, ctx: Attempt, correction: Correction) -> Result:
    plan = reread_roll(event.plan, correction.line, ctx.table.rules, None, False)
    is_only_difficulty = replace(plan, difficulty=event.plan.difficulty) == event.plan
    if correction.targets or plan.difficulty is None or not is_only_difficulty:
        raise Refusal("correct-request")
    if plan == event.plan:
        raise Refusal("nothing-changes")
    return Result(ctx.table, RequestCorrected(difficulty=plan.difficulty), amends=ctx.action)


@corrected.register
def _(event: Horrified, ctx: Attempt, correction: Correction) -> Result:
    modifier = correction.modifier()
    fresh = before_action(ctx)
    again = replace(event, modifier=event.modifier if modifier is None else modifier)
    again = (
        again if event.is_draft or again.total == event.total else replace(again, was=event.total)
    )
    table, after = strike(fresh, again, targets(fresh, correction), ctx.action.id)
    return Result(table, HorrorRedone(after=after), amends=ctx.action)


@corrected.register
def _(event: Adjusted, ctx: Attempt, correction: Correction) -> Result:
    if len({movement.after.reserve for movement in event.movements}) > 1:
        raise Refusal("not-correctable")
    order = Shift(event.movements[0].after.reserve, event.roll, event.is_target, event.reason)
    fresh = before_action(ctx)
    characters = targets(fresh, correction)
    had_players = any(who.owner for who in event.subjects)
    was_backstage = ctx.action.secrecy is Secrecy.GM_ONLY and not had_players
    if was_backstage and any(character.owner for character in characters):
        raise Refusal("correct-to-player")
    if correction.line.body:
        order = reread_shift(order, correction.line)
        check_shift(order, characters[0].sheet)
        # The amount is a fixed one, so this draws no dice.
        order = replace(order, amount=order.amount.thrown(ctx.dice) if order.amount else None)
    table, after = apply_shift(fresh.table, order, characters)
    return Result(table, Readjusted(after=replace(after, is_corrected=True)), amends=ctx.action)


def targets(ctx: Attempt, correction: Correction) -> list[Character]:
    """Those that a correction names or, if none, those that the action had."""
    if correction.targets is None:
        return remaining(ctx.table, ctx.action.event.subjects)
    characters = names.several(ctx, correction.targets)
    if ctx.action.secrecy is Secrecy.OPEN and secrecy_about(*characters) is not Secrecy.OPEN:
        raise Refusal("correct-to-npc")
    return characters


def remaining(table: Table, subjects: Sequence[Who]) -> list[Character]:
    """Those of an action that the table still has, even if retired."""
    characters = table.still_here(subjects)
    if subjects and not characters:
        raise Refusal("character-gone", name=subjects[0].name)
    return characters
