"""Begin and end turns, with all that this does to states: poison ticks, sleep loses the turn."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from bot.core.context import Attempt, Result
from bot.core.table import Character, Table, Who
from bot.core.view import Redactable, View
from bot.features.combat.attacks.fighters import has_spent_turn
from bot.features.resources.effects.play import AppliedEffect, HasEffects, Hit, apply_effect
from mechanics.effects import Effect, effect_each_turn
from mechanics.harm import Harm
from mechanics.initiative import Fight
from mechanics.states import Phase, State


@dataclass(frozen=True)
class Tick:
    """What one state did as a turn began or, if nothing, which states ended with a turn."""

    felt: AppliedEffect
    # A secret one has no name.
    state: str = ""
    # With its dice already rolled.
    effect: Effect | None = None
    loses_turn: bool = False

    def redacted_for(self, view: View) -> Self:
        """Return it without the amounts of an NPC's state."""
        effect = self.effect
        if effect and not view.can_see_sheet(self.felt.who):
            effect = Effect()
        return replace(self, felt=self.felt.redacted_for(view), effect=effect)


class Ticking(HasEffects, Redactable):
    """An event with which turns may begin or end."""

    ticks: tuple[Tick, ...] = ()

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(tick.felt.who for tick in self.ticks))

    @property
    def applied(self) -> tuple[AppliedEffect, ...]:
        return tuple(tick.felt for tick in self.ticks)

    @property
    def has_npc_amounts(self) -> bool:
        """Return whether a state moved an NPC's pools, by amounts that the table is not told."""
        return any(tick.effect is not None and tick.felt.who.owner is None for tick in self.ticks)

    def redacted_for(self, view: View) -> Self:
        return replace(self, ticks=tuple(tick.redacted_for(view) for tick in self.ticks))


@dataclass
class Turns:
    """A fight and its table as one action moves through its turns, and what the states do."""

    ctx: Attempt
    table: Table
    fight: Fight
    ticks: list[Tick] = field(default_factory=list)

    def begin(self) -> None:
        """Begin the current turn, and pass over each one that is lost, for one round at most."""
        able = self.table.able_combatant_ids(self.fight)
        turns_left = sum(abs(place) in able for place in self.fight.places)
        while not self._begin_one() and turns_left > 1:
            turns_left -= 1
            self._end()
            if self.fight.round == 1:
                forfeited = (*self.fight.forfeited, self.fight.place)
                self.fight = replace(self.fight, forfeited=forfeited)
            self._step()
        self.fight = replace(self.fight, begun=self.fight.turn)

    def pass_on(self, is_over: bool = True) -> None:
        """End the current turn, or only put it off, and begin the next."""
        if self.fight.begun != self.fight.turn:
            self._run_states()
        if is_over:
            self._end()
        else:
            self.change_states(State.skipping_this_turn)
        self._step()
        self.begin()

    def change_states(self, change: Callable[[State], State | None]) -> None:
        """Change each state of whoever has the turn."""
        combatant = self._combatant
        self.table = self.table.with_sheet(combatant, combatant.sheet.with_each_state(change))

    def result(self, event: Ticking) -> Result:
        """Return the action's result, with what the states did added to its event."""
        return Result(self.table.with_fight(self.fight), replace(event, ticks=tuple(self.ticks)))

    @property
    def _combatant(self) -> Character:
        return self.table.characters[self.fight.turn]

    def _step(self) -> None:
        self.fight = self.fight.at_next_turn(self.table.able_combatant_ids(self.fight))

    def _begin_one(self) -> bool:
        """Begin the current turn. Return whether its combatant can play it."""
        has_acted = has_spent_turn(self._combatant, self.fight)
        if self.fight.turn in self.fight.seconds:
            # Marks run out by the round, but these were made in the combatant's other turn.
            self.table = self.table.with_characters(replace(self._combatant, marks={}))
        self._run_states()

        combatant = self._combatant
        if combatant.sheet.is_down:
            return combatant.id in self.table.able_combatant_ids(self.fight)
        for state in combatant.sheet.conditions.values():
            if state.loses_turn and state.phase is Phase.RUNNING:
                self.ticks.append(
                    Tick(AppliedEffect(combatant.who), state.public_name, loses_turn=True)
                )
                return False
        return not has_acted

    def _run_states(self) -> None:
        """Roll and apply what each state does as a turn begins."""
        combatant = self._combatant
        for state in combatant.sheet.conditions.values():
            planned = effect_each_turn(state).limited_to(combatant.sheet)
            if state.is_due and planned.shifts:
                effect = planned.thrown(self.ctx.dice)
                self.table, applied = apply_effect(
                    self.ctx.with_table(self.table),
                    Harm(effect=effect),
                    Hit(combatant.who),
                    start=self.ctx.table,
                )
                self.ticks.append(Tick(applied, state.public_name, effect))
        self.change_states(State.at_turn_start)

    def _end(self) -> None:
        combatant = self._combatant
        self.change_states(State.at_turn_end)
        known = combatant.sheet.without_secret_states().conditions
        left = self._combatant.sheet.without_secret_states().conditions
        if ended := tuple(state.name for slot, state in known.items() if slot not in left):
            self.ticks.append(Tick(AppliedEffect(combatant.who, lifted=ended)))
