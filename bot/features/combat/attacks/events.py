"""What is recorded of an attack, or of the use of a thing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core.combat import Armour, AttackIntent, Means
from bot.core.journal import Story
from bot.core.table import Character, Table, Who
from bot.core.view import View
from bot.features.resources.effects.play import AppliedEffect, Hit
from bot.features.resources.effects.proposals import JoinedRolls, Proposal
from bot.features.resources.effects.stacks import Stock, visible_stock
from mechanics.pools import Gauge
from mechanics.sheet import Modifiers
from mechanics.states import Affinity, Scale


@dataclass(frozen=True)
class Target:
    """One target of an attack, as it was when the attack was made."""

    who: Who
    # None where nothing is rolled against it.
    defence: int | None = None
    # The parts of that defence that the table may know, such as cover.
    guard: Modifiers = ()
    # Its affinity to this type of damage.
    taken: Affinity | None = None
    # What the attack did to it, once applied.
    felt: AppliedEffect | None = None
    armour: Armour | None = None

    @property
    def scale(self) -> Scale | None:
        return self.taken.scale if self.taken else None

    def past_armour(self, damage: int | None) -> int | None:
        """Return how much of some damage gets through to it."""
        return self.armour.reduced(damage) if damage and self.armour else damage

    def armour_for(self, view: View) -> Armour | None:
        """Return its armour as a viewer may know it. An NPC's has no number, even if that is 0."""
        if self.armour is None or view.can_see_sheet(self.who):
            return self.armour
        return replace(self.armour, points=None)


class Targeted(Proposal):
    """A weapon, spell or thing used on some targets. Unless a subclass rolls, it cannot miss."""

    is_own_move = True
    who: Who | None = None
    comment: str = ""
    # What its line asked for, which a correction runs again. Version 0.1.0 did not keep it.
    attack: AttackIntent | None
    targets: tuple[Target, ...]
    means: Means
    # What its attacker has left, if it cost PM or came from a stack.
    magic: Gauge | None = None
    stock: Stock | None = None

    @property
    def attacker(self) -> Who | None:
        return self.who

    @property
    def aimed_at(self) -> Sequence[Who]:
        return [target.who for target in self.targets]

    @property
    def lone_target(self) -> Target | None:
        """Return its target, if it has exactly one."""
        return self.targets[0] if len(self.targets) == 1 else None

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(filter(None, (self.who, *self.aimed_at))))

    @property
    def applied(self) -> tuple[AppliedEffect, ...]:
        return tuple(target.felt for target in self.targets if target.felt)

    def with_applied(self, applied: tuple[AppliedEffect, ...]) -> Self:
        by_id = {each.who.id: each for each in applied}
        targets = [replace(each, felt=by_id.get(each.who.id, each.felt)) for each in self.targets]
        return replace(self, targets=tuple(targets))

    def hits(self, target: Target) -> bool:
        return True

    def amount(self, target: Target | None) -> int | None:
        """Return its damage or healing for a target, before armour and its effect's amounts."""
        return None

    def can_be_boosted(self, table: Table) -> bool:
        """Return whether its attacker has luck left that would improve it."""
        return False

    def reached(self, joined: JoinedRolls) -> list[Who]:
        if successful_parry(joined):
            return []
        hit = filter(self.hits, self.targets)
        return [target.who for target in hit if self.harm.effect or self.amount(target)]

    def hit_on(self, target: Character) -> Hit:
        recorded = next(each for each in self.targets if each.who.id == target.id)
        return Hit(target.who, recorded.taken, recorded.past_armour(self.amount(recorded)))

    def awaited_characters(self, story: Story) -> tuple[Who, ...]:
        return tuple((successful_parry(story.joined) or self).pending())

    def redacted_for(self, view: View) -> Self:
        """Return it without NPCs' numbers. The table learns an affinity only by hitting."""
        targets = [
            replace(
                target,
                taken=target.taken if self.hits(target) else None,
                armour=target.armour_for(view),
                felt=target.felt and target.felt.redacted_for(view),
            )
            for target in self.targets
        ]
        is_known = self.who is not None and view.can_see_sheet(self.who)
        return replace(
            self,
            attack=None,
            means=self.means if is_known else replace(self.means, uses=None),
            targets=tuple(targets),
            magic=self.magic if is_known else None,
            stock=visible_stock(view, self.who, self.stock),
        )


def successful_parry(joined: JoinedRolls) -> Targeted | None:
    """Return the attack of opportunity on a card, if it has hit and so foiled the card's attack."""
    for roll in joined:
        if isinstance(roll.event, Targeted) and any(map(roll.event.hits, roll.event.targets)):
            return roll.event
    return None
