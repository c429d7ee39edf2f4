"""`/decir`."""

from bot.features.dice.requests.waiting import roll_or_answer
from bot.features.story.telling import posting, reading, rights
from bot.features.story.telling.cards import Speak, Spoke, speech_form
from bot.gateway import drafts
from bot.gateway.forms import send_form
from bot.gateway.memory import memory_of
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, end_trial
from bot.text.names import MAX_NAME
from bot.text.prose import asks_for_form


@command("decir", is_prose=True, takes_several=True)
async def speak(interaction: Interaction, texto: str, como: str | None = None) -> None:
    if asks_for_form(texto):
        await open_speech_form(interaction, Speak(como or ""))
    else:
        await _say(interaction, texto, como or "")


@on_press(Speak)
async def open_speech_form(interaction: Interaction, press: Speak) -> None:
    end_trial(interaction)
    refused = await posting.find_refused_post(interaction)
    text = refused.original.content if refused else drafts.last_draft(interaction)
    await send_form(interaction, speech_form(press.acting_as[:MAX_NAME], text))


@on_press(Spoke)
async def take_speech_form(interaction: Interaction, press: Spoke) -> None:
    await _say(interaction, press.value, press.acting_as)


async def _say(interaction: Interaction, text: str, acting_as: str) -> None:
    with drafts.keeping_draft(interaction, text, Speak(acting_as[:MAX_NAME])):
        rights.require_may_write(interaction)
        async with memory_of(interaction).channel_lock(interaction.channel_id or 0):
            await roll_or_answer(
                interaction,
                lambda ctx: reading.run_speech(ctx, text, acting_as or None),
                show=posting.show_speech,
            )
