"""`/horror`: one roll for everyone present, which costs each of them Cordura."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.corrections import Correctable, Correction, Restatement, given
from bot.core.events import Secrecy, SharedEvent
from bot.core.journal import Action, Joinable, Story
from bot.core.secrets import is_told_by_shares, secrecy_about
from bot.core.table import Character, Table, Who
from bot.core.view import Redactable, View
from bot.features.story.sessions.tally import Ledger, count
from bot.games.d6.horror.terror import Terror
from mechanics.d6.horror import Horror, Shock, shock_for, suffer
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.dice.source import Faces
from mechanics.pools import SANITY, Gauge
from mechanics.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Victim:
    """One character's share of a horror."""

    who: Who
    shock: Shock
    # What it had left afterwards. Redaction makes it None where the total is hidden.
    sanity: Gauge | None
    # Less than the shock's loss, if there was not that much left.
    lost: int

    @property
    def is_insane(self) -> bool:
        return self.sanity is not None and self.sanity.left == 0

    @property
    def went_insane(self) -> bool:
        """Return whether this horror took the last of its Cordura."""
        return self.is_insane and self.lost > 0

    def redacted_for(self, view: View) -> Self:
        is_hidden = view.hides_totals(self.who) and not self.went_insane
        return replace(self, sanity=None) if is_hidden else self


class Horrified(SharedEvent, Joinable, Redactable, Correctable, kind="horrified"):
    """An encounter with the horrible. Each victim's share can be undone apart."""

    shares_field = "victims"
    level: Horror | None
    # Of one that the library has: its name, and what it adds in any situation.
    name: str = ""
    power: int = 0
    faces: Faces
    # What the GM adds for this situation.
    modifier: int
    comment: str = ""
    victims: tuple[Victim, ...] = ()
    # A secret horror is the GM's preview, and touches nobody until she publishes it.
    is_draft: bool = False
    # Set by redaction only: everyone who faced it, though the viewer may not see their shares.
    present: tuple[Who, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.faces) + self.power + self.modifier

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.present or super().subjects

    def awaited_characters(self, story: Story) -> tuple[Who, ...]:
        # A draft waits for the GM, who alone can see it.
        return self.subjects if self.is_draft else ()

    def redacted_for(self, view: View) -> Self:
        """Return it with the shares that the viewer may see. A secret one also loses its roll."""
        visible = replace(
            self,
            victims=tuple(v.redacted_for(view) for v in self.victims if view.can_see_share(v.who)),
            present=tuple(filter(view.can_see_name, self.subjects)),
        )
        if view.sees_everything or not is_told_by_shares(view.truth.action.secrecy):
            return visible
        return replace(visible, level=None, name="", power=0, faces=(), modifier=0, comment="")

    def rerun_with_correction(self, ctx: Attempt, correction: Correction) -> Result:
        correction.allow_only("correct-modifier", "targets", "bonus")
        characters = correction.target_characters(ctx.table, self.subjects)
        rolled = replace(self, modifier=given(correction.bonus, self.modifier))
        return _result(ctx, rolled, characters, ctx.action.id)


class HorrorRedone(Restatement, kind="horror-redone"):
    """The same dice, with another modifier or on other characters."""

    after: Horrified


class HorrorPublished(HorrorRedone, kind="horror-published"):
    """A draft takes effect, and each player learns of their own share."""

    new_secrecy = Secrecy.SHARES


@dataclass(frozen=True, slots=True)
class Encounter:
    """A horror, and those who are to face it."""

    terror: Terror
    characters: list[Character]
    comment: str = ""
    is_secret: bool = False


def horrify(ctx: Attempt, encounter: Encounter) -> Result:
    """Roll a horror, and take its Cordura at once unless it is secret."""
    ctx.require_gm()
    terror = encounter.terror
    rolled = Horrified(
        level=terror.level,
        name=terror.name,
        faces=ctx.dice.roll(terror.dice),
        power=terror.own,
        modifier=terror.added,
        comment=encounter.comment,
        is_draft=encounter.is_secret,
    )
    return _result(ctx, rolled, encounter.characters, ctx.id)


def retarget(ctx: Attempt, revision: int, picked: Sequence[str]) -> Result:
    """Turn a draft on the characters whose ids the GM has picked."""
    draft = _draft(ctx, revision)
    characters = [each for each in names.known_characters(ctx) if str(each.id) in picked]
    if not characters:
        raise Refusal("horror-needs-someone")
    table, after = _inflict(ctx, draft, characters, ctx.action.id)
    return Result(table, HorrorRedone(after=after), amends=ctx.action)


def publish(ctx: Attempt, revision: int) -> Result:
    """Make a draft take effect, on its victims as they are now."""
    draft = _draft(ctx, revision)
    characters = [ctx.controlled_character(who) for who in draft.subjects]
    table, after = _inflict(ctx, replace(draft, is_draft=False), characters, ctx.action.id)
    return Result(table, HorrorPublished(after=after), amends=ctx.action)


def _draft(ctx: Attempt, revision: int) -> Horrified:
    ctx.require_gm()
    event = ctx.action_at(revision).event_as(Horrified)
    if not event.is_draft:
        raise Refusal("button-stale")
    return event


def _result(ctx: Attempt, rolled: Horrified, characters: list[Character], entry: int) -> Result:
    table, event = _inflict(ctx, rolled, characters, entry)
    return Result(table, event, Secrecy.GM_ONLY if event.is_draft else secrecy_about(*characters))


def _inflict(
    ctx: Attempt, rolled: Horrified, characters: list[Character], entry: int
) -> tuple[Table, Horrified]:
    """Return the table after a horror, which a draft leaves as it was, and the event with victims.

    A Locura roll that it calls for is noted on the sheet under the id of the horror's `entry`.
    """
    rule = ctx.rules_of(D6Rules).occult
    table = ctx.table
    victims = []
    for character in characters:
        before = D6Sheet.of(character.sheet)
        suffered = shock_for(before, rule, rolled.total)
        after = suffer(before, suffered, str(entry))
        lost = before.left(SANITY) - after.left(SANITY)
        victims.append(Victim(character.who, suffered, after.gauge(SANITY), lost))
        if not rolled.is_draft:
            table = table.with_sheet(character, after)
    return table, replace(rolled, victims=tuple(victims))


def _owing_madness(table: Table, horror: Action) -> list[Character]:
    victims = table.existing_characters(horror.event.subjects)
    return [each for each in victims if str(horror.id) in D6Sheet.of(each.sheet).owed_madness]


def is_madness_owed(view: View) -> bool:
    """Return whether someone whose share the viewer may see has yet to roll Locura."""
    table, _, action = view.truth
    return any(view.can_see_share(character.who) for character in _owing_madness(table, action))


def debtors(ctx: Context, picked: Sequence[str] = ()) -> list[Character]:
    """Return the victims whom the actor may roll Locura for, or among them the `picked` ids."""
    ctx.action.event_as(Horrified)
    found = [
        character
        for character in _owing_madness(ctx.table, ctx.action)
        if ctx.controls(character) and (not picked or str(character.id) in picked)
    ]
    if not found:
        raise Refusal("no-madness-owed")
    return found


def possible_victims(view: View) -> list[Who]:
    """Return, for the GM, those whom a draft could be turned on: its own first, and NPCs last."""
    table, _, action = view.truth
    everyone = [each.who for each in table.all_characters if not each.is_retired and view.is_gm]
    return sorted(everyone, key=lambda who: (who.id not in action.subject_ids, who.owner is None))


@count.register
def count_horrified(event: Horrified, ledger: Ledger, action: Action) -> None:
    for victim in event.victims:
        if ledger.is_public(action, victim.who):
            ledger[victim.who].sanity_lost += victim.lost
            ledger[victim.who].went_insane |= victim.went_insane
