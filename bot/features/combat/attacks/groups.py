"""Several NPCs make the same attack together: one entry, one card and one «Aplicar»."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle
from typing import Self

from bot.core.context import Attempt, Result, UseCase
from bot.core.corrections import Correction
from bot.core.dice import Replay, Tray
from bot.core.events import AnyEvent, Event
from bot.core.journal import Action, Child
from bot.core.orders import AttackOrder
from bot.core.table import Character, Table, Who
from bot.core.view import View
from bot.features.combat.attacks.events import Targeted
from bot.features.combat.attacks.fighters import with_turn_spent
from bot.features.combat.attacks.play import perform
from bot.features.resources.effects.proposals import JoinedRolls, JointProposal, Part
from mechanics.harm import Harm
from mechanics.refusal import Refusal

MAX_GROUP = 20


class GroupAttacked(JointProposal, kind="group-attacked"):
    """Some NPCs attacked at once. Each one's attack is a child, which joins the card."""

    is_corrected_whole = True

    harm: Harm = Harm(moves_health=False)
    attackers: tuple[Who, ...]
    targets: tuple[Who, ...]
    comment: str = ""
    # Whether it was their turn, which is then spent for all of them.
    spends_turns: bool = False
    # After a correction, each attack as it now is, in the order of the attackers.
    corrected: tuple[AnyEvent, ...] = ()

    @property
    def attacker(self) -> Who:
        """Return the first of them, whose side is that of all."""
        return self.attackers[0]

    @property
    def aimed_at(self) -> Sequence[Who]:
        return self.targets

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(self.attackers + self.targets))

    def reached(self, joined: JoinedRolls) -> list[Who]:
        return list(dict.fromkeys(who for each in _attacks(joined) for who in each.pending()))

    def parts(self, targets: Sequence[Who], joined: JoinedRolls) -> Iterator[Part]:
        for attack in _attacks(joined):
            yield attack, [who for who in attack.pending() if who in targets]

    def adjust_joined_roll(self, event: Targeted) -> Event:
        """Return an attack as corrected, and as applied once its target has been hit."""
        for each in self.corrected:
            if isinstance(each, Targeted) and each.who == event.who:
                event = each
        applied = tuple(each for each in self.applied if each.who in event.aimed_at)
        if not applied:
            return event
        return event.with_applied(applied if event.pending() else ())

    def redacted_for(self, view: View) -> Self:
        applied = [each.redacted_for(view) for each in self.applied]
        corrected = [e.redacted_for(view) for e in self.corrected if isinstance(e, Targeted)]
        return replace(self, applied=tuple(applied), corrected=tuple(corrected))

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        """Correct each attack alike. New targets are dealt among the attackers in turn."""
        targets = tuple(correction.targets or self.targets)[: len(self.attackers)]

        def rerun(part: Action, target: Who, attempt: Attempt) -> Result:
            own = replace(correction, targets=[target]) if correction.targets else correction
            attempt = replace(attempt, about=(ctx.story, part.id), replay=Replay(part.entry.dice))
            result = part.event_as(Targeted).rerun_with_correction(attempt, own)
            assert result is not None
            return result

        reruns = [partial(rerun, *pair) for pair in zip(ctx.story.joined, cycle(targets))]
        table, children = _make_attacks(ctx, self.attackers, reruns)
        corrected = tuple(child.event for child in children)
        return Result(table, replace(self, targets=targets, corrected=corrected))


def _attacks(joined: JoinedRolls) -> list[Targeted]:
    return [each.event for each in joined if isinstance(each.event, Targeted)]


def attack_together(
    ctx: Attempt, orders: Sequence[tuple[Character, AttackOrder]], targets: Sequence[Character]
) -> Result:
    """Make each NPC's attack on one of the targets, which are dealt among them in turn."""
    ctx.require_gm()
    if len(orders) > MAX_GROUP:
        raise Refusal("group-limit", limit=MAX_GROUP)
    if not targets:
        raise Refusal("group-needs-target")
    if any(order.is_area for _, order in orders):
        raise Refusal("group-attack-alone")

    def attack(attacker: Character, order: AttackOrder, aim: Character, attempt: Attempt) -> Result:
        characters = attempt.table.characters
        order = replace(order, targets=[characters[aim.id]], comment="")
        return perform(attempt, characters[attacker.id], order)

    attackers = tuple(attacker.who for attacker, _ in orders)
    attacks = [partial(attack, *each, target) for each, target in zip(orders, cycle(targets))]
    # A refusal of the last one's attack must come before the first one's dice are drawn.
    _make_attacks(ctx.with_spare_dice(), attackers, attacks)
    table, children = _make_attacks(ctx, attackers, attacks)
    event = GroupAttacked(
        attackers=attackers,
        targets=tuple(target.who for target in targets[: len(orders)]),
        comment=orders[0][1].comment,
        spends_turns=any(table.is_on_turn(attacker.id) for attacker in attackers),
    )
    return Result(table, event, children=children)


def _make_attacks(
    ctx: Attempt, attackers: Sequence[Who], attacks: Sequence[UseCase]
) -> tuple[Table, tuple[Child, ...]]:
    """Make each attack with dice of its own. Return the table once all are paid for, and them."""
    table, children = ctx.table, []
    is_their_turn = any(table.is_on_turn(attacker.id) for attacker in attackers)
    for attacker, attack in zip(attackers, attacks, strict=True):
        fight = table.fight_of(attacker.id)
        if fight and is_their_turn:
            # The rules count it as made on its attacker's own turn of this round.
            table = table.with_fight(replace(fight, turn=attacker.id, in_second=False))
        attempt = replace(ctx, table=table, tray=Tray(ctx.tray.source))
        result = attack(attempt)
        if result.children or result.event.subjects[0].id != attacker.id:
            # A hold gives its target an attack of opportunity, which needs a card of its own.
            raise Refusal("group-attack-alone")
        table = replace(result.table, fights=ctx.table.fights)
        children.append(Child(result.event, attempt.tray.drawn))

    if is_their_turn:
        waiting = [table.characters[c.id] for c in attackers if not table.is_on_turn(c.id)]
        table = table.with_characters(*[with_turn_spent(ctx, each) for each in waiting])
    return table, tuple(children)
