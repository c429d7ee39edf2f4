"""An encounter with the horrible: one roll for everyone present."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.corrections import Correctable, Correction, Restatement, given
from bot.core.events import Event, Secrecy, SharedEvent
from bot.core.journal import Action, Joinable, Story
from bot.core.secrets import is_told_by_shares, secrecy_about
from bot.core.table import Character, Table, Who
from bot.core.view import Redactable, View
from bot.features.story.sessions.tally import Ledger, count
from bot.games.d6.horror.terror import Terror
from mechanics.d6.horror import Horror, Shock, shock, suffer
from mechanics.d6.odds import STEPS_FOR_EACH_SHEET, Peril, perils
from mechanics.d6.rules import D6Rules, OccultRule
from mechanics.d6.sheet import D6Sheet
from mechanics.dice.source import Faces
from mechanics.odds import Odds
from mechanics.pools import SANITY, Gauge
from mechanics.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Victim:
    who: Who
    shock: Shock
    # As it is seen, None where the table hides totals, unless this took the last of it.
    sanity: Gauge | None
    # Less than the shock, if there was not that much left.
    lost: int

    @property
    def is_insane(self) -> bool:
        return self.sanity is not None and self.sanity.left == 0

    def seen(self, view: View) -> Self:
        is_hidden = view.hides_totals(self.who) and not (self.is_insane and self.lost)
        return replace(self, sanity=None) if is_hidden else self


class Horrified(SharedEvent, Joinable, Redactable, Correctable, kind="horrified"):
    shares_field = "victims"
    level: Horror | None
    # Of one that the library has: its name, and what it adds in any situation.
    name: str = ""
    power: int = 0
    faces: Faces
    modifier: int
    comment: str = ""
    victims: tuple[Victim, ...] = ()
    # A secret horror is the GM's preview, and touches nobody until it is published.
    is_draft: bool = False
    # Only as it is seen by whoever may not read the roll: those that it befell.
    present: tuple[Who, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.faces) + self.power + self.modifier

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.present or tuple(victim.who for victim in self.victims)

    def awaited_characters(self, story: Story) -> tuple[Who, ...]:
        # It waits for the GM, who alone can see it.
        return self.subjects if self.is_draft else ()

    def redacted_for(self, view: View) -> Self:
        victims = tuple(each.seen(view) for each in self.victims if view.can_see_share(each.who))
        seen = replace(
            self, victims=victims, present=tuple(filter(view.can_see_name, self.subjects))
        )
        if view.sees_everything or not is_told_by_shares(view.truth.action.secrecy):
            return seen
        return replace(seen, level=None, name="", power=0, faces=(), modifier=0, comment="")

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        characters = correction.target_characters(ctx.table, self.subjects)
        correction.allow_only("correct-modifier", "targets", "bonus")
        rolled = replace(self, modifier=given(correction.bonus, self.modifier))
        table, event = strike(ctx, rolled, characters, ctx.action.id)
        return Result(
            table, event, Secrecy.GM_ONLY if self.is_draft else secrecy_about(*characters)
        )


class HorrorRedone(Restatement, kind="horror-redone"):
    """The same dice, with another modifier or on other characters."""

    after: Horrified


class HorrorPublished(HorrorRedone, kind="horror-published"):
    new_secrecy = Secrecy.SHARES


@dataclass(frozen=True, slots=True)
class Encounter:
    """A horror, and those who are to face it."""

    terror: Terror
    characters: list[Character]
    comment: str = ""
    is_secret: bool = False


def horrify(ctx: Attempt, encounter: Encounter) -> Result:
    ctx.require_gm()
    terror, characters, secret = encounter.terror, encounter.characters, encounter.is_secret
    rolled = Horrified(
        level=terror.level,
        name=terror.name,
        faces=ctx.dice.roll(terror.dice),
        power=terror.own,
        modifier=terror.added,
        comment=encounter.comment,
        is_draft=secret,
    )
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
    characters = [ctx.controlled_character(who) for who in draft.subjects]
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
        sanity = sheet.gauge(SANITY)
        lost = character.sheet.left(SANITY) - sanity.left
        victims.append(Victim(character.who, blow, sanity, lost))
    table = ctx.table if rolled.is_draft else ctx.table.with_characters(*struck)
    return table, replace(rolled, victims=tuple(victims))


def owing(table: Table, encounter: int, event: Event) -> list[Character]:
    """Those who have yet to roll Locura for an encounter."""
    characters = table.existing_characters(event.subjects)
    return [each for each in characters if str(encounter) in D6Sheet.of(each.sheet).owed_madness]


def is_owed(view: View) -> bool:
    """Whether someone whose share the viewer reads has yet to roll Locura."""
    table, _, action = view.truth
    return any(view.can_see_share(each.who) for each in owing(table, action.id, action.event))


def candidates(view: View) -> list[Who]:
    """For the GM, those whom a draft could be turned on: its own first, and NPCs last."""
    table, _, action = view.truth
    cast = [each.who for each in table.all_characters if not each.is_retired and view.is_gm]
    return sorted(cast, key=lambda who: (who.id not in action.subject_ids, who.owner is None))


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


@dataclass(frozen=True)
class HorrorQuestion:
    terror: Terror
    rule: OccultRule
    # With nobody, a blank sheet faces it.
    characters: tuple[Character, ...] = ()

    @property
    def steps(self) -> float:
        return len(self.characters) * STEPS_FOR_EACH_SHEET

    def answer(self) -> tuple[Odds, list[Peril]]:
        sheets = [D6Sheet.of(each.sheet) for each in self.characters] or [D6Sheet()]
        return perils(self.terror.dice, self.terror.modifier, self.rule, sheets)


def ask_horror(ctx: Context | None, terror: Terror, acting_as: str | None) -> HorrorQuestion:
    if ctx is None:
        return HorrorQuestion(terror, D6Rules().occult)
    is_for_all = ctx.is_gm and acting_as is None
    characters = ctx.party if is_for_all else [names.own(ctx, acting_as)]
    return HorrorQuestion(terror, ctx.rules_of(D6Rules).occult, tuple(characters))


@count.register
def count_horrified(event: Horrified, ledger: Ledger, action: Action) -> None:
    for victim in event.victims:
        if ledger.is_public(action, victim.who):
            ledger[victim.who].sanity_lost += victim.lost
            ledger[victim.who].went_insane |= victim.is_insane and victim.lost > 0
