"""`cubilete doctor --canal`: each kind of message is posted, edited, read back and deleted."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.gateway import emojis
from bot.gateway.messages import message, replacement, with_pictures
from bot.gateway.sending import UNDELIVERED, describe_error
from bot.gateway.webhooks import Webhooks
from bot.ops.samples import Kind, sample_card
from bot.ops.terminal import Problem
from bot.ui.card import Card
from bot.ui.words import has_message, say_plain

# In a message's JSON, the fields that Discord must give back as they were sent.
_KEPT_AS_SENT = {
    "content": "text",
    "description": "embed",
    "custom_id": "controls",
    "filename": "file",
}
# Discord may rewrite a picture's link, so it only has to be there.
_PICTURES = ("thumbnail", "media")


async def find_channel(client: discord.Client, channel_id: int) -> discord.PartialMessageable:
    """Return the channel, or raise a problem that says why the bot cannot see it."""
    try:
        await client.fetch_channel(channel_id)
    except UNDELIVERED as error:
        raise Problem("doctor-channel", id=str(channel_id), cause=_explain_refusal(error)) from None
    return client.get_partial_messageable(channel_id)


async def try_kind(client: discord.Client, channel: discord.PartialMessageable, kind: Kind) -> str:
    """Return a line that says that this kind works, or raise a problem with all that failed."""
    assert client.user is not None
    first, second = (sample_card(kind, number, client.user.display_avatar.url) for number in (1, 2))
    faults: list[str] = []
    if kind is Kind.DICE:
        with _noting_refusal("upload", faults):
            pictures = await emojis.load(client, may_upload=True)
            first, second = with_pictures(first, pictures), with_pictures(second, pictures)
    if not faults:
        with _noting_refusal("post", faults):
            posted = await channel.send(**message(first))
            faults += await _edit_read_and_delete(client, posted, first, second)
    return _verdict(say_plain(f"doctor-kind-{kind}"), faults)


async def try_webhook(client: discord.Client, channel_id: int) -> str:
    """Return a line that says that a post under another name works, or lacks its permission."""
    assert client.user is not None
    webhooks, name = Webhooks(client), say_plain("doctor-kind-webhook")
    first, second = (say_plain("doctor-sample", number=number) for number in (1, 2))
    faults: list[str] = []
    with _noting_refusal("post", faults):
        channel = await webhooks.channel(channel_id)
        try:
            await webhooks.find(channel)
        except discord.Forbidden:
            # A server may choose not to grant it.
            return say_plain("doctor-webhook-off", kind=name)
        avatar = client.user.display_avatar.url
        speaker = say_plain("doctor-speaker")
        posted = await webhooks.send(channel, speaker, content=first, avatar_url=avatar)
        with _noting_refusal("edit", faults):
            await webhooks.edit(channel, posted.id, second)
            with _noting_refusal("read", faults):
                if (await channel.fetch_message(posted.id)).content != second:
                    faults.append(say_plain("doctor-lost-text"))
        with _noting_refusal("delete", faults):
            await posted.delete()
    return _verdict(name, faults)


def _verdict(name: str, faults: list[str]) -> str:
    if faults:
        raise Problem("doctor-kind-failed", kind=name, faults="\n".join(faults))
    return say_plain("doctor-kind-works", kind=name)


async def _edit_read_and_delete(
    client: discord.Client, posted: discord.Message, first: Card, second: Card
) -> list[str]:
    """Try each step whatever became of the one before, and return what failed."""
    faults: list[str] = []
    shown = first
    try:
        with _noting_refusal("edit", faults):
            await posted.edit(**replacement(second))
            shown = second
        with _noting_refusal("read", faults):
            # Undocumented, but `fetch_message` does not keep the JSON.
            stored = await client.http.get_message(posted.channel.id, posted.id)
            lost = {part for part, _ in _parts_sent(shown) - set(_parts_in(stored))}
            faults += [say_plain(f"doctor-lost-{part}") for part in sorted(lost)]
    finally:
        with _noting_refusal("delete", faults):
            await posted.delete()
    return faults


@contextmanager
def _noting_refusal(name: str, faults: list[str]) -> Iterator[None]:
    """Add a refusal to `faults` instead of raising it."""
    try:
        yield
    except UNDELIVERED as error:
        faults.append(say_plain(f"doctor-step-{name}", cause=_explain_refusal(error)))


def _explain_refusal(error: Exception) -> str:
    """Return Discord's own words, and the remedy if its code has one."""
    remedy = f"doctor-code-{getattr(error, 'code', 0)}"
    cause = describe_error(error) or type(error).__name__
    return f"{cause}\n{say_plain(remedy)}" if has_message(remedy) else cause


def _parts_sent(card: Card) -> set[tuple[str, str]]:
    """Return what a reader should see of a card, as `_parts_in` lists it."""
    arguments = message(card)
    sent = [{"content": arguments.get("content")}, *({"filename": f.name} for f in card.files)]
    if "embed" in arguments:
        sent.append(arguments["embed"].to_dict())
    if "view" in arguments:
        sent += arguments["view"].to_components()
    return set(_parts_in(sent))


def _parts_in(json: object) -> Iterator[tuple[str, str]]:
    """Yield what a reader would see of a message, each part with the name of its sort."""
    if isinstance(json, list):
        for item in json:
            yield from _parts_in(item)
    elif isinstance(json, dict):
        for name, value in json.items():
            if value and name in _PICTURES:
                yield "portrait", ""
            elif value and name in _KEPT_AS_SENT:
                yield _KEPT_AS_SENT[name], value.strip()
            else:
                yield from _parts_in(value)
