"""An attack or the use of a thing, and what it does or may do to each of its targets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from bot.core.combat import AttackIntent, Means
from bot.core.events import Blow, Event
from bot.core.journal import Action, Child, Story
from bot.core.table import Table, Who
from bot.core.view import View
from bot.features.resources.effects.play import AppliedEffect
from bot.features.resources.effects.stacks import Stock, stock_seen
from mechanics.harm import Harm
from mechanics.pools import Gauge
from mechanics.sheet import Modifiers
from mechanics.states import Affinity, Scale


@dataclass(frozen=True)
class Target:
    who: Who
    defence: int | None = None
    # What the table may know to be in that defence.
    guard: Modifiers = ()
    # How it takes this type of damage.
    taken: Affinity | None = None
    # Once it is applied.
    felt: AppliedEffect | None = None

    @property
    def scale(self) -> Scale | None:
        return self.taken.scale if self.taken else None


class Aimed(Event):
    is_own_move = True
    who: Who | None = None
    comment: str = ""
    attack: AttackIntent | None
    targets: tuple[Target, ...]
    means: Means
    # With its effect's dice thrown.
    harm: Harm
    # What it was paid with.
    magic: Gauge | None = None
    stock: Stock | None = None
    # Whether the table applied hits by itself when it was made.
    may_land: bool = False

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(filter(None, (self.who, *(t.who for t in self.targets)))))

    @property
    def blow(self) -> Blow:
        return Blow(self.who, any(each.felt and each.felt.is_downed for each in self.targets))

    def hits(self, target: Target) -> bool:
        return True

    def amount(self, target: Target | None) -> int | None:
        return None

    def may_grow(self, table: Table) -> bool:
        """Whether its attacker has something left that would add to it."""
        return False

    @property
    def proposed(self) -> list[Target]:
        """Those that it has hit, and has yet to be applied to."""
        hit = [each for each in self.targets if self.hits(each) and not each.felt]
        return [each for each in hit if self.harm.effect or self.amount(each)]

    @property
    def is_applied(self) -> bool:
        return any(each.felt for each in self.targets)

    def with_felt(self, felts: Iterable[AppliedEffect]) -> Self:
        by_id = {felt.who.id: felt for felt in felts}
        targets = [replace(t, felt=by_id.get(t.who.id, t.felt)) for t in self.targets]
        return replace(self, targets=tuple(targets))

    def foiled_by(self, joined: Iterable[Action | View | Child]) -> "Aimed | None":
        """The attack that this one provoked, if it has hit."""
        parries = [part.event for part in joined if isinstance(part.event, Aimed)]
        return next((each for each in parries if any(map(each.hits, each.targets))), None)

    def awaited_characters(self, story: Story) -> tuple[Who, ...]:
        return tuple(each.who for each in (self.foiled_by(story.joined) or self).proposed)

    def redacted(self, view: View) -> Self:
        """Only a hit tells how a target takes it."""
        targets = [
            replace(t, taken=t.taken if self.hits(t) else None, felt=t.felt and t.felt.seen(view))
            for t in self.targets
        ]
        magic = self.magic if self.who and view.can_see_sheet(self.who) else None
        stock = stock_seen(view, self.who, self.stock)
        return replace(self, attack=None, targets=tuple(targets), magic=magic, stock=stock)
