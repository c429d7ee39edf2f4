"""`/locura`: roll or give a madness, choose between two results, annotate one, and lift one.

A sheet keeps each madness, and each roll that it owes, in a *slot*: the id of the entry that it
came from. A command about one is run on that entry, and so is as secret as it was.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import CharacterEvent, Event, Secrecy
from bot.core.journal import Action
from bot.core.secrets import secrecy_after
from bot.core.table import Character, Who
from bot.core.view import Redactable, View
from bot.features.story.sessions.tally import Ledger, count
from bot.games.d6.madness import house_tables
from bot.games.d6.madness.house_tables import AfflictionsIn
from bot.text.line import key, tidy
from bot.text.names import checked_name
from mechanics.d6.madness import Affliction, Madness, Step, Tier, afflictions, roll_madness
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal
from mechanics.sheet import without

# What `/locura quitar` calls a roll that is owed.
OWED = "pendiente"


class MadnessEvent(CharacterEvent, Redactable):
    """Something about one character's madness. Whoever may know of it sees all of it."""

    def redacted_for(self, view: View) -> Self:
        return self


class Maddened(MadnessEvent, kind="maddened"):
    is_own_move = True
    steps: tuple[Step, ...]
    madness: Madness


class MadnessChosen(MadnessEvent, kind="madness-chosen"):
    """The amendment that picks one half of an «A o B» result."""

    is_own_move = True
    madness: Madness

    def apply_to(self, event: Maddened) -> Event:
        return replace(event, madness=self.madness)


class MadnessLifted(MadnessEvent, kind="madness-lifted"):
    # None for a roll that was owed and is forgiven.
    madness: Madness | None


class MadnessNoted(MadnessEvent, kind="madness-noted"):
    is_own_move = True
    madness: Madness
    before: Madness | None = None


def cause_of(slot: str) -> int | None:
    """Return the entry that a debt or a madness came from. An imported one has none."""
    return int(slot) if slot.isdigit() else None


def oldest_debt(ctx: Context, name: str | None) -> str:
    """Return the slot of the first roll that a character owes, or "" if they owe none.

    A madness stays on the sheet, so a command that names nobody is asked to confirm.
    """
    ctx.rules_of(D6Rules)
    character = names.find_own(ctx, name)
    if name is None:
        raise Refusal("confirm-madness", fixes=[names.unique_name(ctx, character)])
    return next(iter(D6Sheet.of(character.sheet).owed_madness), "")


def roll(
    ctx: Attempt, name: str | None, tier: Tier, debt: str, afflictions_in: AfflictionsIn
) -> Result:
    """Roll Locura by command, from any table. It settles a `debt`, if there is one."""
    return _roll(ctx, names.find_own(ctx, name), tier, debt, afflictions_in)


def roll_owed(ctx: Attempt, who: Who, encounter: int, afflictions_in: AfflictionsIn) -> Result:
    """Roll the Locura that a horror called for, which begins on Ligera."""
    character = ctx.controlled_character(who)
    if str(encounter) not in D6Sheet.of(character.sheet).owed_madness:
        raise Refusal("no-madness-owed")
    return _roll(ctx, character, Tier.LIGHT, str(encounter), afflictions_in)


def _roll(
    ctx: Attempt, character: Character, tier: Tier, debt: str, afflictions_in: AfflictionsIn
) -> Result:
    draw = partial(house_tables.draw, ctx.table.library, afflictions_in)
    steps, madness = roll_madness(tier, ctx.rules_of(D6Rules).vetoes, ctx.dice, draw)
    sheet = _with_madness(character, str(ctx.id), madness)
    sheet = replace(sheet, owed_madness=without(sheet.owed_madness, debt))
    return _result(ctx, character, sheet, Maddened(who=character.who, steps=steps, madness=madness))


def give(
    ctx: Attempt, affliction: str, name: str, tier: Tier | None, is_secret: bool, about: str = ""
) -> Result:
    """Give a character the madness that the GM chooses. One of her own must say its table."""
    vetoes = ctx.rules_of(D6Rules).vetoes
    ctx.require_gm()
    character = names.find(ctx, name)
    tier = tier or next((each for each in Tier if affliction in afflictions(each)), None)
    if tier is None:
        raise Refusal("madness-needs-tier", text=affliction)
    if affliction in vetoes:
        raise Refusal("madness-is-vetoed", madness=Affliction(affliction))

    madness = Madness(tier, (checked_name(affliction),), checked_name(about) if about else None)
    sheet = _with_madness(character, str(ctx.id), madness)
    result = _result(ctx, character, sheet, Maddened(who=character.who, steps=(), madness=madness))
    return replace(result, secrecy=Secrecy.CONFIDED) if is_secret else result


def choose(ctx: Attempt, affliction: str) -> Result:
    """Pick one of the two afflictions that the context's roll gave."""
    who = ctx.action.event_as(Maddened).who
    character = ctx.controlled_character(who)
    slot = str(ctx.action.id)
    held = D6Sheet.of(character.sheet).madnesses.get(slot)
    if held is None or len(held.options) == 1 or affliction not in held.options:
        raise Refusal("button-stale")
    madness = replace(held, options=(affliction,))
    table = ctx.table.with_sheet(character, _with_madness(character, slot, madness))
    return Result(table, MadnessChosen(who=who, madness=madness), amends=ctx.action)


def slot_to_note(ctx: Context, name: str | None, which: str | None) -> str:
    """Return the slot of the madness that `/locura anotar` means."""
    ctx.rules_of(D6Rules)
    character = names.find_own(ctx, name)
    return _find_slot(character, D6Sheet.of(character.sheet).madnesses, which)


def note(ctx: Attempt, text: str, name: str | None, which: str | None) -> Result:
    """Write down what a madness is about, such as the object of a phobia."""
    slot = slot_to_note(ctx, name, which)
    character = names.find_own(ctx, name)
    before = D6Sheet.of(character.sheet).madnesses[slot]
    madness = replace(before, note=checked_name(tidy(text)))
    event = MadnessNoted(who=character.who, madness=madness, before=before)
    return _result(ctx, character, _with_madness(character, slot, madness), event)


def slot_to_lift(ctx: Context, name: str, which: str | None) -> str:
    """Return the slot of the madness, or of the owed roll, that `/locura quitar` means."""
    ctx.rules_of(D6Rules)
    ctx.require_gm()
    character = names.find(ctx, name)
    sheet = D6Sheet.of(character.sheet)
    return _find_slot(character, {**dict.fromkeys(sheet.owed_madness), **sheet.madnesses}, which)


def lift(ctx: Attempt, name: str, which: str | None) -> Result:
    """Remove a madness, or forgive a roll that is owed. Only the GM may."""
    slot = slot_to_lift(ctx, name, which)
    character = names.find(ctx, name)
    sheet = D6Sheet.of(character.sheet)
    event = MadnessLifted(who=character.who, madness=sheet.madnesses.get(slot))
    sheet = replace(
        sheet,
        madnesses=without(sheet.madnesses, slot),
        owed_madness=without(sheet.owed_madness, slot),
    )
    return _result(ctx, character, sheet, event)


def _find_slot(character: Character, held: Mapping[str, Madness | None], which: str | None) -> str:
    """Return the slot that `which` names, or the only one. None in `held` is an owed roll."""
    if not held:
        raise Refusal("no-madness-held", name=character.name)
    slots = [slot for slot, madness in held.items() if which is None or _is_called(madness, which)]
    if not slots or (which is None and len(slots) > 1):
        choices = dict.fromkeys(map(_name_of, held.values()))
        raise Refusal("which-madness", name=character.name, all=list(choices))
    return slots[0]


def _is_called(madness: Madness | None, text: str) -> bool:
    if madness is None:
        return key(text) == OWED
    return any(key(option).startswith(key(text)) for option in madness.options)


def _name_of(madness: Madness | None) -> str:
    """Return what to call a madness in a refusal, which words the book's own by their codes."""
    name = madness.options[0] if madness else OWED
    return Affliction(name) if name in list(Affliction) else name


def _with_madness(character: Character, slot: str, madness: Madness) -> D6Sheet:
    sheet = D6Sheet.of(character.sheet)
    return replace(sheet, madnesses={**sheet.madnesses, slot: madness})


def _result(ctx: Attempt, character: Character, sheet: D6Sheet, event: Event) -> Result:
    """Return the result of changing a sheet, as secret as the entry that it follows from."""
    secrecy = secrecy_after(ctx.action if ctx.about else None, character, ctx.place)
    return Result(ctx.table.with_sheet(character, sheet), event, secrecy)


@count.register
def count_maddened(event: Maddened, ledger: Ledger, action: Action) -> None:
    if ledger.is_public(action, event.who):
        ledger[event.who].notable.append(replace(event, steps=()))
