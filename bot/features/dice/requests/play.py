"""The GM asks for a roll, and one card collects the answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Self

from bot.core.context import Attempt, Result
from bot.core.corrections import Correctable, Correction
from bot.core.events import Event, Secrecy, SharedEvent
from bot.core.journal import Story
from bot.core.orders import RollOrder
from bot.core.secrets import Sight
from bot.core.stored import Roll, Sheet
from bot.core.table import Character, Who
from bot.core.view import Redactable, View
from bot.features.dice.requests.answers import AsksForRolls
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.effects.affinities import affinity_to_harm
from bot.features.resources.effects.play import AppliedEffect, Hit
from bot.features.resources.effects.proposals import JoinedRolls, JointProposal, Part
from mechanics.harm import Harm, Trap
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake


class Hidden(StrEnum):
    """What the GM may keep from the table in a request."""

    DIFFICULTY = "dificultad"
    RESULT = "resultado"


_SECRECY = {
    None: Secrecy.OPEN,
    Hidden.DIFFICULTY: Secrecy.HIDDEN_DIFFICULTY,
    Hidden.RESULT: Secrecy.BLIND,
}
_HARMLESS = Harm(moves_health=False)


class Requested(SharedEvent, AsksForRolls, Redactable, Correctable, kind="requested"):
    """The GM asks some characters for the same roll."""

    shares_field = "asked"

    intent: Intent
    # The roll as a blank sheet would make it.
    plan: Roll
    asked: tuple[Who, ...]
    is_impossible: bool = False
    is_closed: bool = False

    def adjust_joined_roll(self, event: Rolled) -> Event:
        roll = replace(event.roll, difficulty=self.plan.difficulty)
        return replace(event, roll=roll, comment=self.comment)

    def awaited_characters(self, story: Story) -> tuple[Who, ...]:
        if self.is_closed:
            return ()
        answered = {id_ for action in story.joined for id_ in action.subject_ids}
        return tuple(who for who in self.asked if who.id not in answered)

    def requested_intent(self, who: Who) -> Intent:
        return self.intent

    def roll_answer(
        self, ctx: Attempt, character: Character, intent: Intent, stake: Stake | None
    ) -> Result:
        result = rolls.roll(ctx, character, intent, stake)
        assert isinstance(result.event, Rolled)
        sheet = result.table.characters[character.id].sheet
        is_final = rolls.is_verdict_due(ctx, result.event.roll, sheet)
        return replace(result, event=replace(result.event, is_final=is_final))

    def redacted_for(self, view: View) -> Self:
        if view.sees_everything:
            return self
        intent = replace(self.intent, difficulty=None, ignores_naturals=False)
        return replace(self, intent=intent, plan=self.plan.untested(), is_impossible=False)

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        intent = correction.corrected_intent(self.intent)
        if correction.targets or replace(intent, difficulty=self.intent.difficulty) != self.intent:
            raise Refusal("correct-request")
        plan = replace(self.plan, difficulty=intent.difficulty)
        return Result(ctx.table, replace(self, intent=intent, plan=plan))


class Trapped(Requested, JointProposal, kind="trapped"):
    """A request with an effect for whoever fails or passes. The table learns it as it lands."""

    # With its dice already rolled.
    trap: Trap
    harm: Harm = _HARMLESS
    hidden: Hidden | None = None

    @property
    def has_secret_command(self) -> bool:
        return True

    @property
    def aimed_at(self) -> Sequence[Who]:
        return self.asked

    def _harms(self, joined: JoinedRolls) -> dict[int, Harm | None]:
        """Return what it does to each character that has rolled, by id."""
        rolled = [each.event for each in joined if isinstance(each.event, Rolled)]
        return {each.subjects[0].id: self.trap.harm_for(each.roll.success) for each in rolled}

    def reached(self, joined: JoinedRolls) -> list[Who]:
        """Where verdicts are hidden it reaches all who rolled, or «Aplicar» would tell them."""
        harms = self._harms(joined)
        return [who for who in self.asked if who.id in harms and (self.hidden or harms[who.id])]

    def parts(self, targets: Sequence[Who], joined: JoinedRolls) -> Iterator[Part]:
        harms = self._harms(joined)
        for who in targets:
            yield replace(self, harm=harms[who.id] or _HARMLESS), [who]

    def hit_on(self, target: Character) -> Hit:
        return Hit(target.who, affinity_to_harm(target.sheet, self.harm))

    def needs_gm(self, sheet: Sheet) -> bool:
        harms = filter(None, [self.trap.failure, self.trap.success])
        return self.hidden is not None or any(harm.needs_gm(sheet) for harm in harms)

    def without_share(self, character_id: int) -> Self:
        applied = tuple(each for each in self.applied if each.who.id != character_id)
        return replace(super().without_share(character_id), applied=applied)

    def adjust_joined_roll(self, event: Rolled) -> Event:
        """Close an answer to luck, once the effect has been applied to its character."""
        is_applied = any(applied.who.id == event.subjects[0].id for applied in self.applied)
        return super().adjust_joined_roll(replace(event, is_final=event.is_final or is_applied))

    def redacted_for(self, view: View) -> Self:
        """Leave only the effects that have landed. In a blind roll, each player sees their own."""
        if view.is_gm:
            return self
        if view.sight is Sight.NOTICE:
            trap = Trap(None, None)
            shown = [a if view.controls(a.who) else AppliedEffect(a.who) for a in self.applied]
        else:
            harms = self._harms(view.truth.story.joined)
            landed = [harms.get(applied.who.id) for applied in self.applied]
            failure, success = self.trap.failure, self.trap.success
            trap = Trap(
                failure if failure in landed else None, success if success in landed else None
            )
            shown = list(self.applied)
        applied = [each.redacted_for(view) for each in shown]
        return replace(super().redacted_for(view), trap=trap, applied=tuple(applied))


class RequestClosed(Event, kind="request-closed"):
    def apply_to(self, event: Requested) -> Event:
        return replace(event, is_closed=True)


def request(
    ctx: Attempt,
    order: RollOrder,
    plan: Roll,
    characters: Sequence[Character],
    hidden: Hidden | None,
    trap: Trap | None = None,
) -> Result:
    """Ask some characters for a roll. `plan` is that roll, as its card shows it."""
    ctx.require_gm()
    for character in characters:
        if hidden and character.is_hidden:
            raise Refusal("request-would-reveal", name=character.name)
    if hidden is Hidden.DIFFICULTY and order.intent.grade:
        raise Refusal("grade-shows", name=order.intent.grade)
    if hidden is Hidden.DIFFICULTY and plan.difficulty is None:
        raise Refusal("no-difficulty-to-hide")
    event = Requested(
        intent=order.intent,
        plan=plan,
        comment=order.comment,
        asked=tuple(each.who for each in characters),
        is_impossible=order.intent.ignores_naturals,
    )
    result = Result(ctx.table, event, _SECRECY[hidden])
    if trap is None:
        return result
    if not plan.is_tested:
        raise Refusal("trap-needs-difficulty")
    if hidden is Hidden.RESULT:
        _check_can_stay_secret(ctx, trap)
        # On a fight's board, a state would tell who failed.
        trap = trap.with_secret_states()
    return result.with_event_kind(Trapped, trap=trap.thrown(ctx.dice), hidden=hidden)


def _check_can_stay_secret(ctx: Attempt, trap: Trap) -> None:
    """Refuse an effect that rolls and fights would show, as a secret adjustment does."""
    for harm in (trap.failure, trap.success):
        if harm and (effect := harm.effect):
            pools = [ctx.game.blank.pool_specs[shift.reserve] for shift in effect.shifts]
            changes_known_state = effect.lifts or not effect.gains.keys().isdisjoint(
                ctx.game.labels
            )
            if changes_known_state or not all(pool.is_discreet for pool in pools):
                raise Refusal("trap-shows")


def close(ctx: Attempt) -> Result:
    """Stop waiting for the answers that a request still lacks."""
    ctx.require_gm()
    if ctx.action.event_as(Requested).is_closed:
        raise Refusal("button-stale")
    return Result(ctx.table, RequestClosed(), amends=ctx.action)
