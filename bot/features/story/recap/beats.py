"""The beats of the events that every game has, and the entry at which a viewer learned each."""

from collections.abc import Iterator

from bot.core.events import Undone
from bot.core.games import game_of
from bot.core.journal import Entry, Story
from bot.core.table import Character, Member, Table
from bot.core.view import View
from bot.features.characters.sheets.groups import GroupEdited
from bot.features.characters.sheets.play import Edited
from bot.features.combat.fights.play import Entered, FightEnded
from bot.features.dice.requests.play import Trapped
from bot.features.inventory.shop.play import Bought, Sold
from bot.features.resources.adjustments.play import Adjusted
from bot.features.resources.effects.play import AppliedEffect, HasEffects
from bot.features.resources.loot.play import HasLoot
from bot.features.story.notes.cards import note_label
from bot.features.story.notes.play import Noted
from bot.features.story.recap.play import is_given_by_gm, is_tellable
from bot.features.story.telling.play import Spoken
from bot.text.line import key
from bot.text.names import state_key
from bot.text.words import word_set
from bot.ui.actions import author_name
from bot.ui.beats import Beat, tell_event
from bot.ui.effects import describe_stack
from bot.ui.markup import Markup, escape
from bot.ui.pools import was_health
from bot.ui.words import say
from mechanics.pools import Rough
from mechanics.sheet import DEAD, INSANE

# The message of the beats that a scene only counts.
POST = "post"
_NOTE_ROOM = 60


def learned_at(table: Table, story: Story, entry: Entry, view: View) -> list[Beat]:
    """Return the beats of an action that still stand, and that its viewer learned at one entry.

    So a clue is told when it was shown, and a secret when it was revealed.
    """
    standing = beats_of(view)
    if not standing or len(story.entries) == 1:
        return standing
    if isinstance(entry.event, Undone) or entry.id in story.action(entry.id).undone_entry_ids:
        return []

    before = story.before(entry)
    known = _beats_then(table, before, view.id, view.viewer)
    learned = _beats_then(table, before.with_entry(entry), view.id, view.viewer) - known
    return [beat for beat in standing if beat in learned]


def _beats_then(table: Table, story: Story, action_id: int, viewer: Member | None) -> set[Beat]:
    if not story.has(action_id):
        return set()
    return set(beats_of(View.at(table, story, action_id, viewer)))


def beats_of(view: View) -> list[Beat]:
    """Return all that an action adds to the story, as far as its viewer may know."""
    if not is_tellable(view):
        return []
    event = view.event
    # A hidden NPC is met by being named in public.
    hidden = [who for who in dict.fromkeys(event.named_characters) if who.is_hidden]
    beats = [Beat("met", who) for who in hidden if view.public.can_see_name(who)]
    beats += tell_event(event, view)
    if isinstance(event, HasEffects):
        for applied in event.applied:
            beats += _tell_effect(applied, view)
    return beats


def _tell_effect(applied: AppliedEffect, view: View) -> Iterator[Beat]:
    gained = [state_key(state.name) for state in applied.gained]
    if DEAD in gained:
        yield Beat("died", applied.who)
    elif _is_felled(applied, view):
        yield Beat("fell", applied.who)
    if INSANE in gained:
        yield Beat("insane", applied.who)
    if DEAD in map(state_key, applied.lifted):
        yield Beat("revived", applied.who)


def _is_felled(applied: AppliedEffect, view: View) -> bool:
    for movement in applied.movements:
        # A rough reading does not say what there was before.
        was_standing = movement.before > 0 or isinstance(movement.after, Rough)
        if was_standing and movement.after.left == 0 and was_health(movement.after, view.rules):
            return True
    return False


@tell_event.register
def tell_entered(event: Entered, view: View) -> Iterator[Beat]:
    for who in event.entrants:
        yield Beat("fight-began" if event.begins else "fight-joined", who)


@tell_event.register
def tell_fight_ended(event: FightEnded, view: View) -> Iterator[Beat]:
    message = {None: "fight-ended", True: "fight-won", False: "fight-lost"}[event.is_won]
    yield Beat(message, what=say("recap-rounds", count=event.rounds))
    yield from tell_loot(event, view)


@tell_event.register
def tell_trapped(event: Trapped, view: View) -> Iterator[Beat]:
    for applied in event.applied:
        if any(movement.after.left < movement.before for movement in applied.movements):
            yield Beat("trap", applied.who)


@tell_event.register
def tell_noted(event: Noted, view: View) -> Iterator[Beat]:
    if not event.prose:
        return
    label = say("quoted", text=note_label(event, _NOTE_ROOM))
    if event.quest:
        yield Beat("quest-open", what=label)
        if event.quest == "closed":
            yield Beat("quest-closed", what=label)
    elif view.is_public:
        yield Beat("clue-public", what=label)
    elif event.readers:
        yield from (Beat("clue", who, label) for who in event.readers)
    elif event.is_whisper:
        yield Beat("whisper", what=say("recap-by", text=label, name=author_name(view)))


@tell_event.register
def tell_spoken(event: Spoken, view: View) -> Iterator[Beat]:
    if event.prose:
        yield Beat(POST, what=event.who.name if event.who else author_name(view))


@tell_event.register
def tell_loot(event: HasLoot, view: View) -> Iterator[Beat]:
    for haul in event.hauls:
        for find in haul.finds:
            yield Beat("loot", haul.who, _describe_loot(find.name, find.count))


@tell_event.register
def tell_adjusted(event: Adjusted, view: View) -> Iterator[Beat]:
    for share in event.felt:
        gains = [(stock.name, stock.after - stock.before) for stock in share.stocks]
        if share.is_veiled:
            # As on its card, the amount asked for stands in for a hidden total.
            orders = [each for each in event.effect.restocks if each.amount and each.is_gain]
            gains = [(each.name, each.points) for each in orders]
        for name, count in gains:
            if count > 0 and share.who.owner:
                yield Beat("loot", share.who, _describe_loot(name, count))


@tell_event.register
def tell_bought(event: Bought, view: View) -> Iterator[Beat]:
    for deal in event.deals:
        yield Beat("bought", event.who, _describe_loot(deal.thing, deal.count))


@tell_event.register
def tell_sold(event: Sold, view: View) -> Iterator[Beat]:
    for deal in event.deals:
        yield Beat("sold", event.who, _describe_loot(deal.thing, deal.count))


@tell_event.register
def tell_edited(event: Edited, view: View) -> Iterator[Beat]:
    """Tell a new level, and what the GM gives. What players put on their own sheets is no loot."""
    who = event.who
    if who.owner is None:
        return
    for score, level in event.after.sheet.scores.items():
        has_risen = level > event.before.sheet.scores.get(score, level)
        if has_risen and key(score) in word_set("characters.level"):
            yield Beat("level", who, str(level))

    if is_given_by_gm(view, who):
        had = _carried(event.before, event)
        for name, count in _carried(event.after, event).items():
            if (gained := count - had.get(name, 0)) > 0:
                yield Beat("loot", who, _describe_loot(name, gained))


@tell_event.register
def tell_group_edited(event: GroupEdited, view: View) -> Iterator[Beat]:
    for edit in event.edits:
        yield from tell_event(edit, view)


def _carried(character: Character, event: Edited) -> dict[str, int]:
    """Return how many of each thing a character carried, by the rules of an edit's time."""
    belongings = game_of(event.rules).belongings(character.sheet)
    return {each.name: each.thing.count for each in belongings if each.thing.is_carried}


def _describe_loot(name: str, count: int) -> Markup:
    return describe_stack(name, count) if count > 1 else escape(name)
