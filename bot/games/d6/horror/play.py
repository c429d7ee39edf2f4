"""An encounter with the horrible: one roll for everyone present."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.journal import Event, Redone, Secrecy, Story
from bot.core.secrets import secrecy_about
from bot.core.table import Character, Table, Who
from mechanics.d6.horror import Horror, Shock, shock, suffer
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.dice.source import Faces
from mechanics.pools import Gauge, Reserve
from mechanics.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Victim:
    who: Who
    shock: Shock
    sanity: Gauge
    # Less than the shock, if there was not that much left.
    lost: int


@dataclass(frozen=True, kw_only=True)
class Horrified(Event, kind="horrified"):
    level: Horror
    faces: Faces
    modifier: int
    victims: tuple[Victim, ...] = ()
    # A secret horror is the GM's preview, and touches nobody until it is published.
    is_draft: bool = False
    # Its total before it was last corrected.
    was: int | None = None

    @property
    def total(self) -> int:
        return sum(self.faces) + self.modifier

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(victim.who for victim in self.victims)

    def without(self, character_id: int) -> Self:
        return replace(self, victims=tuple(v for v in self.victims if v.who.id != character_id))

    def waits_for(self, story: Story) -> tuple[Who, ...]:
        # It waits for the GM, who alone can see it.
        return self.subjects if self.is_draft else ()


@dataclass(frozen=True, kw_only=True)
class HorrorRedone(Redone, kind="horror-redone"):
    """The same dice, with another modifier or on other characters."""

    after: Horrified


@dataclass(frozen=True, kw_only=True)
class HorrorPublished(HorrorRedone, kind="horror-published"):
    discloses = Secrecy.SHARES


def horrify(
    ctx: Attempt, level: Horror, modifier: int, targets: str | None, secret: bool
) -> Result:
    ctx.rules_of(D6Rules)
    ctx.require_gm()
    characters = names.several(ctx, targets)
    faces = ctx.dice.roll(level.dice)
    rolled = Horrified(level=level, faces=faces, modifier=modifier, is_draft=secret)
    table, event = strike(ctx, rolled, characters, ctx.id)
    if secret:
        return Result(table, event, Secrecy.GM_ONLY)
    return Result(table, event, secrecy_about(*characters))


def retarget(ctx: Attempt, revision: int, picked: Sequence[str]) -> Result:
    draft = _draft(ctx, revision)
    characters = [each for each in names.known(ctx) if str(each.id) in picked]
    if not characters:
        raise Refusal("horror-needs-someone")
    _, after = strike(ctx, draft, characters, ctx.action.id)
    return Result(ctx.table, HorrorRedone(after=after), amends=ctx.action)


def publish(ctx: Attempt, revision: int) -> Result:
    draft = _draft(ctx, revision)
    characters = [ctx.controlled(who) for who in draft.subjects]
    table, after = strike(ctx, replace(draft, is_draft=False), characters, ctx.action.id)
    return Result(table, HorrorPublished(after=after), amends=ctx.action)


def _draft(ctx: Attempt, revision: int) -> Horrified:
    ctx.require_gm()
    event = ctx.action_at(revision).event_as(Horrified)
    if not event.is_draft:
        raise Refusal("button-stale")
    return event


def strike(
    ctx: Attempt, rolled: Horrified, characters: list[Character], encounter: int
) -> tuple[Table, Horrified]:
    rule = ctx.rules_of(D6Rules).occult
    struck, victims = [], []
    for character in characters:
        sheet = D6Sheet.of(character.sheet)
        blow = shock(sheet, rule, rolled.total)
        sheet = suffer(sheet, blow, str(encounter))
        struck.append(replace(character, sheet=sheet))
        sanity = sheet.gauge(Reserve.SANITY)
        lost = character.sheet.left(Reserve.SANITY) - sanity.left
        victims.append(Victim(character.who, blow, sanity, lost))
    table = ctx.table if rolled.is_draft else ctx.table.with_characters(*struck)
    return table, replace(rolled, victims=tuple(victims))


def owing(table: Table, encounter: int, event: Horrified) -> list[Character]:
    """Those who have yet to roll Locura for an encounter."""
    characters = table.still_here(event.subjects)
    return [each for each in characters if str(encounter) in D6Sheet.of(each.sheet).owed_madness]


def debtors(ctx: Context, picked: Sequence[str] = ()) -> list[Character]:
    """Those of an encounter whom the actor may roll for, or among them the `picked` ids."""
    found = [
        character
        for character in owing(ctx.table, ctx.action.id, ctx.action.event_as(Horrified))
        if ctx.controls(character) and (not picked or str(character.id) in picked)
    ]
    if not found:
        raise Refusal("no-madness-owed")
    return found
