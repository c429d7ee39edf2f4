"""Answering a card that waits for a character's roll, by a tap or by typing the same roll."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.core.context import Attempt, Context, Result, UseCase
from bot.core.events import Event
from bot.core.journal import Joinable, Story
from bot.core.secrets import is_public
from bot.core.table import Character, Who
from bot.features.dice.rolls import play as rolls
from bot.features.dice.rolls.play import Rolled
from bot.text.line import key
from mechanics.refusal import Refusal
from mechanics.rolls import Intent, Stake


class AsksForRolls(Joinable):
    """An event whose card waits for rolls: a request, an opposed roll, or a blast's saves."""

    comment: str = ""

    def requested_intent(self, who: Who) -> Intent | None:
        """Return the roll that the card asks of a character, or None if that is not known."""
        raise NotImplementedError

    def roll_answer(
        self, ctx: Attempt, character: Character, intent: Intent, stake: Stake | None
    ) -> Result:
        """Make the roll that is to join the card."""
        return rolls.roll(ctx, character, intent, stake)


def _awaited_intent(story: Story, who: Who) -> Intent | None:
    """Return the roll that a card is waiting for from a character, if there is one."""
    event = story.root.event
    if isinstance(event, AsksForRolls) and who.id in [each.id for each in story.awaited]:
        return event.requested_intent(who)
    return None


def answer_for(who: Who, mode: str, stake: Stake | None = None, bonus: int = 0) -> UseCase:
    """Return the use case that answers the card at hand for a character."""

    def answer(ctx: Attempt) -> Result:
        event = ctx.action.event_as(AsksForRolls)
        character = ctx.controlled_character(who)
        asked = _awaited_intent(ctx.story, who)
        if asked is None:
            reason = "already-answered" if event.requested_intent(who) else "button-gone"
            raise Refusal(reason, name=who.name)
        # The card gives its answers their difficulty, in `adjust_joined_roll`.
        intent = replace(
            asked, mode=asked.mode or mode, bonus=asked.bonus or bonus, difficulty=None
        )
        return replace(event.roll_answer(ctx, character, intent, stake), joins=ctx.action)

    return answer


def characters_due(ctx: Context, picked: Sequence[str] = ()) -> list[Who]:
    """Return the awaited characters that the actor controls, or those of them that are picked."""
    ctx.action.event_as(Event)
    due = filter(ctx.controls, ctx.table.still_in_play(ctx.story.awaited))
    return [who for who in due if not picked or str(who.id) in picked]


def find_own_answer(ctx: Context) -> int:
    """Return the id of the actor's latest roll on a card. For a GM, it is the card's own."""
    story = ctx.story
    if ctx.is_gm:
        return story.root.id
    for action in reversed([story.root, *story.joined]):
        who = action.event.roller
        if who and who.owner == ctx.actor.id:
            return action.id
    awaited = filter(ctx.controls, ctx.table.still_in_play(story.awaited))
    names = [who.name for who in awaited if _awaited_intent(story, who)]
    raise Refusal("still-awaited" if names else "not-asked", names=names)


def is_answered_by(story: Story, rolled: Rolled) -> bool:
    """Return whether a typed roll is the one that a card is waiting for.

    It must have the same dice and scores. It may leave out the rest, but not contradict it.
    """
    typed = rolled.intent
    asked = _awaited_intent(story, rolled.who) if rolled.who else None
    if not (asked and typed):
        return False

    # Matching a hidden difficulty would confirm a guess at it.
    known_difficulty = asked.difficulty if is_public(story.root.secrecy) else None
    return (
        (typed.game, typed.notation) == (asked.game, asked.notation)
        and (asked.is_under or not typed.is_under)
        and (typed.is_damage, typed.is_purchase) == (asked.is_damage, asked.is_purchase)
        and sorted(typed.scores) == sorted(asked.scores)
        and (not asked.mode or typed.mode in ("", asked.mode))
        and typed.grade in ("", asked.grade)
        and (not asked.bonus or typed.bonus in (0, asked.bonus))
        and typed.difficulty in (None, known_difficulty)
    )


def find_answered_card(ctx: Context, waiting: Sequence[Story], made: Iterable[Story]) -> int | None:
    """Return the id of the waiting card that a command's rolls answer. Refuse if it is unclear.

    Each story in `made` ends with one of the entries that the command would make.
    """
    answered: set[int] = set()
    for story in made:
        action = story.action(story.entries[-1].id)
        rolled = action.event
        if type(rolled) is not Rolled or not is_public(action.secrecy):
            continue
        here = [each for each in waiting if each.root.entry.place in (0, ctx.place)]
        matching = [each for each in here if is_answered_by(each, rolled)]
        chosen = [each for each in matching if _has_comment(each, rolled.comment)] or matching
        if len(chosen) > 1:
            raise Refusal("which-request")
        answered.update(each.root.id for each in chosen)
    if len(answered) > 1:
        raise Refusal("one-request-a-post")
    return answered.pop() if answered else None


def _has_comment(story: Story, words: str) -> bool:
    return key(words) in key(story.root.event_as(AsksForRolls).comment)


def as_answer(ctx: Attempt, tried: Result) -> UseCase | None:
    """Return the answer to the card at hand that a roll amounts to, or None if it is not one.

    `tried` is that roll, made with dice that do not count.
    """
    rolled = tried.event
    if tried.then or not (ctx.about and type(rolled) is Rolled and rolled.who and rolled.intent):
        return None
    # The card moves to where it is answered, and must not leave its thread or its scene.
    location = ctx.story.location
    is_here = location is not None and location.channel == ctx.place
    if not (is_here and is_public(tried.secrecy) and is_answered_by(ctx.story, rolled)):
        return None
    answer = answer_for(rolled.who, rolled.intent.mode, rolled.stake, rolled.intent.bonus)
    return lambda step: answer(replace(step, about=ctx.about))


def answer_or_roll(use_case: UseCase, ctx: Attempt) -> Result:
    """Answer the card at hand with a roll, or only roll if the card no longer waits for it."""
    answer = as_answer(ctx, use_case(ctx.with_spare_dice()))
    return (answer or use_case)(ctx)
