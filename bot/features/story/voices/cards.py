"""The cards of a channel's voice, and the form that edits a post."""

from bot.core.view import View
from bot.features.story.voices.play import VoiceSet
from bot.text.prose import MAX_PROSE
from bot.ui.actions import author_name, render_event
from bot.ui.card import Card, Form, Question
from bot.ui.presses import Press
from bot.ui.words import say


class PostRewritten(Press, code="post-rewritten"):
    """Sends the form that edits a post."""

    entry: int


class RewritePost(PostRewritten, code="post-rewrite"):
    """Opens that form again, with a text that was refused."""


@render_event.register
def render_voice_set(event: VoiceSet, view: View) -> Card:
    message = "voice-on" if event.is_on else "voice-off"
    lines: list[str | None] = [say(message, by=author_name(view), name=event.who.name)]
    if event.is_on:
        lines += [say("voice-hint"), say("voice-reveals") if event.who.is_hidden else None]
    return Card(lines)


def edit_form(entry_id: int, prose: str) -> Form:
    question = Question(say("note-text"), "", MAX_PROSE, answer=prose, is_long=True)
    return Form(say("post-edit-form"), PostRewritten(entry_id), [question])
