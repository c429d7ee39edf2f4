"""Choosing the character in whose voice someone writes everything in a channel."""

from dataclasses import replace

from bot.core.context import Attempt, Result
from bot.core.events import CharacterEvent
from bot.core.secrets import secrecy_of_sheet
from bot.core.table import Character, voice_key
from mechanics.refusal import Refusal
from mechanics.sheet import without

MAX_VOICES = 1_000


class VoiceSet(CharacterEvent, kind="voice-set"):
    """The actor began or stopped writing as a character in one channel."""

    is_on: bool


def set_voice(ctx: Attempt, character: Character) -> Result:
    """Make all that the actor writes here a character's. A hidden NPC stays so until it speaks."""
    if not ctx.table.has_voices:
        raise Refusal("voices-off")
    if not ctx.can_voice(character):
        raise Refusal("voice-not-yours", name=character.name)
    if ctx.voice is character:
        raise Refusal("nothing-changes")

    voices = {**ctx.table.voices, voice_key(ctx.place, ctx.actor): character.id}
    if len(voices) > MAX_VOICES:
        raise Refusal("voices-limit", limit=MAX_VOICES)
    event = VoiceSet(who=character.who, is_on=True)
    return Result(replace(ctx.table, voices=voices), event, secrecy_of_sheet(character))


def drop_voice(ctx: Attempt) -> Result:
    """Let the actor write as themselves here again."""
    character = ctx.voice
    if character is None:
        raise Refusal("no-voice")
    table = replace(ctx.table, voices=without(ctx.table.voices, voice_key(ctx.place, ctx.actor)))
    return Result(table, VoiceSet(who=character.who, is_on=False), secrecy_of_sheet(character))
