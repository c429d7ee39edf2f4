"""Correcting an action: its dice stay, the rest is taken back and applied again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import singledispatch

from bot.core import names
from bot.core.context import Deed, Scene, Turn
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


def correct(turn: Turn, text: str) -> Deed:
    action = turn.action
    if sight(turn.table, action, turn.actor) is Sight.NOTHING:
        raise Refusal("no-such-action")
    require_right(turn)
    check_unused(action)
    return corrected(action.event_as(Event), turn, read_correction(text))


def own_last_roll(scene: Scene) -> int:
    entry_id = scene.table.last_rolls.get(names.own(scene).id)
    if entry_id is None:
        raise Refusal("no-such-action")
    return entry_id


def require_right(scene: Scene) -> None:
    """The GM corrects anything, and a player their own open roll, unless the GM asked for it."""
    if scene.is_gm:
        return
    action, game = scene.action, scene.table.rules.kind
    who = action.event.who if isinstance(action.event, Rolled) else None
    if who is None or not scene.controls(who):
        raise Refusal("correct-own-only", game=game)
    if action.parent and not isinstance(action.parent.event, Rolled):
        raise Refusal("correct-requested", game=game)
    if not takes_more(scene.table, action):
        raise Refusal("roll-closed", name=who.name)


def is_correctable(event: Event) -> bool:
    return corrected.dispatch(type(event)) is not corrected.dispatch(Event)


@singledispatch
def corrected(event: Event, turn: Turn, correction: Correction) -> Deed:
    raise Refusal("not-correctable")


def before_action(turn: Turn) -> Turn:
    """The turn at a table where the action never happened."""
    return turn.at(reverse(turn.table, changes_of(turn.thread, turn.action)))


@corrected.register
def correct_roll(event: Rolled, turn: Turn, correction: Correction) -> Deed:
    action, table, who = turn.action, turn.table, event.who
    character = turn.controlled(who) if who else None
    if correction.targets is not None:
        character = _other_roller(turn, event, correction.targets)
        is_open = action.secrecy is Secrecy.OPEN
        table = appearing(table, character) if is_open else table
        if who and who.id != character.id and table.last_rolls.get(who.id) == action.id:
            # It is no longer the first character's to add to, nor the second's latest roll.
            table = replace(table, last_rolls=without(table.last_rolls, who.id))
        who = in_public(character) if is_open else character.who
    sheet = character.sheet if character else None
    roll = reread_roll(event.roll, correction.line, table.rules, sheet, who != event.who)
    if roll.difficulty != event.roll.difficulty and (action.parent or type(event) is not Rolled):
        return _correct_shared_difficulty(turn, roll, event)
    if roll == event.roll and who == event.who:
        raise Refusal("nothing-changes")
    check_boosts(roll)
    line = f"{line_of(roll)} # {event.comment}".strip(" #") if event.line else ""
    change = RollCorrected(roll=replace(roll, boosts=()), who=who, line=line)
    return Deed(table, change, amends=action)


def _other_roller(turn: Turn, event: Rolled, name: str) -> Character:
    if event.roll.boosts or turn.action.parent or type(event) is not Rolled:
        raise Refusal("correct-roller")
    character = names.own(turn, name)
    keeper = event.who.owner if event.who else turn.action.entry.actor
    # Its public notice names the character, and its owner reads the rest.
    if turn.action.secrecy is Secrecy.PRIVATE and (
        character.is_hidden or character.owner != keeper
    ):
        raise Refusal("correct-secret-roller")
    return character


def _correct_shared_difficulty(turn: Turn, roll: Roll, event: Rolled) -> Deed:
    """The difficulty of an answer is its request's, and so everyone's."""
    parent = turn.action.parent
    if not (parent and isinstance(parent.event, Requested) and roll.difficulty is not None):
        raise Refusal("correct-shared-difficulty")
    if replace(roll, difficulty=event.roll.difficulty) != event.roll:
        raise Refusal("correct-one-thing")
    return Deed(turn.table, RequestCorrected(difficulty=roll.difficulty), amends=parent)


def check_boosts(roll: Roll) -> None:
    """What was put into the roll must be allowed in the corrected one too."""
    bare = replace(roll, boosts=())
    for boost in roll.boosts:
        if not boost.faces:
            raise Refusal("correct-sacrifice")
        bare.unthrown().admit(Stake(boost.reserve, boost.points))


@corrected.register
def _(event: Requested, turn: Turn, correction: Correction) -> Deed:
    plan = reread_roll(event.plan, correction.line, turn.table.rules, None, False)
    is_only_difficulty = replace(plan, difficulty=event.plan.difficulty) == event.plan
    if correction.targets or plan.difficulty is None or not is_only_difficulty:
        raise Refusal("correct-request")
    if plan == event.plan:
        raise Refusal("nothing-changes")
    return Deed(turn.table, RequestCorrected(difficulty=plan.difficulty), amends=turn.action)


@corrected.register
def _(event: Horrified, turn: Turn, correction: Correction) -> Deed:
    modifier = correction.modifier()
    fresh = before_action(turn)
    again = replace(event, modifier=event.modifier if modifier is None else modifier)
    again = (
        again if event.is_draft or again.total == event.total else replace(again, was=event.total)
    )
    table, after = strike(fresh, again, targets(fresh, correction), turn.action.id)
    return Deed(table, HorrorRedone(after=after), amends=turn.action)


@corrected.register
def _(event: Adjusted, turn: Turn, correction: Correction) -> Deed:
    if len({movement.after.reserve for movement in event.movements}) > 1:
        raise Refusal("not-correctable")
    order = Shift(event.movements[0].after.reserve, event.roll, event.is_target, event.reason)
    fresh = before_action(turn)
    characters = targets(fresh, correction)
    had_players = any(who.owner for who in event.subjects)
    was_backstage = turn.action.secrecy is Secrecy.GM_ONLY and not had_players
    if was_backstage and any(character.owner for character in characters):
        raise Refusal("correct-to-player")
    if correction.line.body:
        order = reread_shift(order, correction.line)
        check_shift(order, characters[0].sheet)
        # The amount is a fixed one, so this draws no dice.
        order = replace(order, amount=order.amount.thrown(turn.dice) if order.amount else None)
    table, after = apply_shift(fresh.table, order, characters)
    return Deed(table, Readjusted(after=replace(after, is_corrected=True)), amends=turn.action)


def targets(turn: Turn, correction: Correction) -> list[Character]:
    """Those that a correction names or, if none, those that the action had."""
    if correction.targets is None:
        return remaining(turn.table, turn.action.event.subjects)
    characters = names.several(turn, correction.targets)
    if turn.action.secrecy is Secrecy.OPEN and secrecy_about(*characters) is not Secrecy.OPEN:
        raise Refusal("correct-to-npc")
    return characters


def remaining(table: Table, subjects: Sequence[Who]) -> list[Character]:
    """Those of an action that the table still has, even if retired."""
    characters = table.still_here(subjects)
    if subjects and not characters:
        raise Refusal("character-gone", name=subjects[0].name)
    return characters
