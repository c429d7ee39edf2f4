"""Rolling Locura, choosing between two results, and lifting one."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import CharacterEvent, Event
from bot.core.journal import Action
from bot.core.secrets import secrecy_after
from bot.core.table import Character, Who
from bot.core.view import Redactable, View
from bot.features.story.sessions.tally import Ledger, count
from bot.games.d6.madness import house_tables
from bot.games.d6.madness.house_tables import AfflictionsIn
from bot.text.line import key, tidy
from bot.text.names import checked_name
from mechanics.d6.madness import Affliction, Madness, Step, Tier, roll_madness
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal
from mechanics.sheet import without

OWED = "pendiente"


class Maddened(CharacterEvent, Redactable, kind="maddened"):
    is_own_move = True
    steps: tuple[Step, ...]
    madness: Madness

    def redacted_for(self, view: View) -> Self:
        return self


class MadnessChosen(CharacterEvent, kind="madness-chosen"):
    is_own_move = True
    madness: Madness

    def apply_to(self, event: Maddened) -> Event:
        return replace(event, madness=self.madness)


class MadnessLifted(CharacterEvent, Redactable, kind="madness-lifted"):
    # None for a roll that was owed and is forgiven.
    madness: Madness | None

    def redacted_for(self, view: View) -> Self:
        return self


class MadnessNoted(CharacterEvent, Redactable, kind="madness-noted"):
    is_own_move = True
    madness: Madness
    before: Madness | None = None

    def redacted_for(self, view: View) -> Self:
        return self


def cause_of(slot: str) -> int | None:
    """The entry that a debt or a madness came from. An imported one has none."""
    return int(slot) if slot.isdigit() else None


def oldest_debt(ctx: Context, name: str | None) -> str:
    ctx.rules_of(D6Rules)
    sheet = D6Sheet.of(names.own(ctx, name).sheet)
    if name is None:
        raise Refusal("confirm-madness", fixes=[names.spelt(ctx, names.own(ctx))])
    return next(iter(sheet.owed_madness), "")


def roll(
    ctx: Attempt, name: str | None, tier: Tier, debt: str, afflictions_in: AfflictionsIn
) -> Result:
    """A roll settles one that the character owes, if any."""
    return _roll(ctx, names.own(ctx, name), tier, debt, afflictions_in)


def roll_owed(ctx: Attempt, who: Who, encounter: int, afflictions_in: AfflictionsIn) -> Result:
    character = ctx.controlled_character(who)
    if str(encounter) not in D6Sheet.of(character.sheet).owed_madness:
        raise Refusal("no-madness-owed")
    return _roll(ctx, character, Tier.LIGHT, str(encounter), afflictions_in)


def _roll(
    ctx: Attempt, character: Character, tier: Tier, encounter: str, afflictions_in: AfflictionsIn
) -> Result:
    sheet = D6Sheet.of(character.sheet)
    draw = partial(house_tables.draw, ctx.table.library, afflictions_in)
    steps, madness = roll_madness(tier, ctx.rules_of(D6Rules).vetoes, ctx.dice, draw)
    sheet = replace(
        sheet,
        madnesses={**sheet.madnesses, str(ctx.id): madness},
        owed_madness=without(sheet.owed_madness, encounter),
    )
    event = Maddened(who=character.who, steps=steps, madness=madness)
    return _following(ctx, character, sheet, event)


def _following(ctx: Attempt, character: Character, sheet: D6Sheet, event: Event) -> Result:
    secrecy = secrecy_after(ctx.action if ctx.about else None, character, ctx.place)
    return Result(ctx.table.with_sheet(character, sheet), event, secrecy)


def choose(ctx: Attempt, affliction: str) -> Result:
    who = ctx.action.event_as(Maddened).who
    character = ctx.controlled_character(who)
    sheet, slot = D6Sheet.of(character.sheet), str(ctx.action.id)
    held = sheet.madnesses.get(slot)
    if held is None or len(held.options) == 1 or affliction not in held.options:
        raise Refusal("button-stale")
    madness = replace(held, options=(affliction,))
    table = ctx.table.with_sheet(
        character, replace(sheet, madnesses={**sheet.madnesses, slot: madness})
    )
    return Result(table, MadnessChosen(who=who, madness=madness), amends=ctx.action)


def slot_to_lift(ctx: Context, name: str, which: str | None) -> str:
    ctx.rules_of(D6Rules)
    ctx.require_gm()
    character = names.find(ctx, name)
    sheet = D6Sheet.of(character.sheet)
    return _slot(character, {**dict.fromkeys(sheet.owed_madness), **sheet.madnesses}, which)


def slot_to_note(ctx: Context, name: str | None, which: str | None) -> str:
    ctx.rules_of(D6Rules)
    character = names.own(ctx, name)
    return _slot(character, D6Sheet.of(character.sheet).madnesses, which)


def note(ctx: Attempt, text: str, name: str | None, which: str | None) -> Result:
    slot, character = slot_to_note(ctx, name, which), names.own(ctx, name)
    sheet = D6Sheet.of(character.sheet)
    madness = replace(sheet.madnesses[slot], note=checked_name(tidy(text)))
    event = MadnessNoted(who=character.who, madness=madness, before=sheet.madnesses[slot])
    sheet = replace(sheet, madnesses={**sheet.madnesses, slot: madness})
    return _following(ctx, character, sheet, event)


def _slot(character: Character, held: Mapping[str, Madness | None], which: str | None) -> str:
    if not held:
        raise Refusal("no-madness-held", name=character.name)
    slots = [slot for slot, madness in held.items() if which is None or _is_called(madness, which)]
    if not slots or (which is None and len(slots) > 1):
        called = [_called(each.options[0]) if each else OWED for each in held.values()]
        raise Refusal("which-madness", name=character.name, all=[*dict.fromkeys(called)])
    return slots[0]


def lift(ctx: Attempt, name: str, which: str | None) -> Result:
    slot, character = slot_to_lift(ctx, name, which), names.find(ctx, name)
    sheet = D6Sheet.of(character.sheet)
    event = MadnessLifted(who=character.who, madness=sheet.madnesses.get(slot))
    sheet = replace(sheet, madnesses=without(sheet.madnesses, slot))
    sheet = replace(sheet, owed_madness=without(sheet.owed_madness, slot))
    return _following(ctx, character, sheet, event)


def _is_called(madness: Madness | None, text: str) -> bool:
    if key(text) == OWED:
        return madness is None
    wanted = key(text)
    return madness is not None and any(key(each).startswith(wanted) for each in madness.options)


def _called(option: str) -> str:
    return Affliction(option) if option in [*Affliction] else option


@count.register
def count_maddened(event: Maddened, ledger: Ledger, action: Action) -> None:
    if ledger.is_public(action, event.who):
        ledger[event.who].notable.append(replace(event, steps=()))
