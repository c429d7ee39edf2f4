"""The JSON that Discord sends, cut down to what discord.py requires."""

import itertools
import mimetypes
import zlib
from dataclasses import dataclass

import discord

from bot.demo.server import EXTRA_PERMISSIONS
from bot.gateway.client import PERMISSIONS

GUILD = 1000
EPHEMERAL = discord.MessageFlags(ephemeral=True).value
PLAIN_PERMISSIONS = PERMISSIONS & ~discord.Permissions(**dict.fromkeys(EXTRA_PERMISSIONS, True))
WHEN = "2026-01-01T00:00:00+00:00"

_serial = itertools.count()


@dataclass(frozen=True)
class Place:
    guild: int | None
    channel: int
    user_install: bool = False
    largest_file: int = 10 << 20
    parent: int | None = None
    """The channel of a thread."""


def server(guild_id):
    return Place(guild_id, guild_id + 1)


SERVER = server(GUILD)
SERVER_WITHOUT_THE_BOT = Place(2000, 2001, user_install=True)
DIRECT_MESSAGE = Place(None, 3001, user_install=True)


def snowflake(at=None):
    moment = discord.utils.time_snowflake(at or discord.utils.utcnow())
    return str(moment + next(_serial) % (1 << 22))


def user(name, user_id=None):
    user_id = user_id or zlib.crc32(name.encode())
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


def bot_user(application_id):
    return user("Cubilete", application_id) | {"bot": True}


def member(account):
    return {"user": account, "roles": [], "joined_at": WHEN, "flags": 0}


def application(application_id, reads_content=False):
    return {
        "flags": discord.ApplicationFlags(gateway_message_content=reads_content).value,
        "id": str(application_id),
        "name": "Cubilete",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user("owner"),
        "verify_key": "",
    }


def channel(place):
    if place.guild is None:
        return {"id": str(place.channel), "type": 1, "recipients": []}
    if place.parent:
        return _thread(place)
    return {
        "id": str(place.channel),
        "guild_id": str(place.guild),
        "type": 0,
        "name": "general",
        "position": 0,
        "permission_overwrites": [],
    }


def _thread(place):
    state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": WHEN}
    return {
        "id": str(place.channel),
        "guild_id": str(place.guild),
        "parent_id": str(place.parent),
        "owner_id": "1",
        "type": discord.ChannelType.public_thread.value,
        "name": "hilo",
        "message_count": 0,
        "member_count": 0,
        "thread_metadata": state,
    }


def webhook(channel_id, name, application_id):
    return {
        "id": snowflake(),
        "type": discord.WebhookType.incoming.value,
        "channel_id": str(channel_id),
        "name": name,
        "application_id": application_id and str(application_id),
        "user": bot_user(application_id) if application_id else user("owner"),
    }


def guild(application_id, guild_id, bot_permissions, threads):
    everyone = {
        "id": str(guild_id),
        "name": "@everyone",
        "permissions": str(PLAIN_PERMISSIONS.value),
    }
    role = {"id": str(guild_id + 9), "name": "Cubilete", "permissions": str(bot_permissions.value)}
    return {
        "id": str(guild_id),
        "name": "Loopback",
        "unavailable": False,
        "member_count": 1,
        "channels": [channel(server(guild_id))],
        "members": [member(bot_user(application_id)) | {"roles": [role["id"]]}],
        "roles": [everyone, role],
        "threads": [channel(each) for each in threads if each.guild == guild_id],
    }


def message(application_id, channel_id, at=None):
    return {
        "id": snowflake(at),
        "channel_id": str(channel_id),
        "author": bot_user(application_id),
        "type": 0,
        "content": "",
        "timestamp": WHEN,
        "edited_timestamp": None,
        "flags": 0,
        **{key: [] for key in ("attachments", "components", "embeds", "mentions", "mention_roles")},
        **dict.fromkeys(("mention_everyone", "pinned", "tts"), False),
    }


def chat(application_id, content, name, place, at=None):
    """Somebody's message. `@Cubilete` in it is a mention."""
    account, mention = user(name), f"<@{application_id}>"
    said = {
        "id": snowflake(at),
        "author": account,
        "content": content.replace("@Cubilete", mention),
    }
    said["mentions"] = [bot_user(application_id)] * (mention in said["content"])
    here = {"guild_id": str(place.guild), "member": member(account)} if place.guild else {}
    return message(application_id, place.channel) | said | here


def attachment(file, url):
    where = {"url": url, "proxy_url": url, "content_type": mimetypes.guess_type(file.name)[0]}
    return {"id": snowflake(), "filename": file.name, "size": len(file.data)} | where


def interaction(application_id, kind, data, name, place, at=None):
    interaction_id, account = snowflake(at), user(name)
    owners = {"1": account["id"]} if place.user_install else {"0": str(place.guild or 0)}
    payload = {
        "id": interaction_id,
        "application_id": str(application_id),
        "type": kind.value,
        "token": f"token-{interaction_id}",
        "version": 1,
        "data": data,
        "channel_id": str(place.channel),
        "channel": channel(place),
        "locale": "es-ES",
        "attachment_size_limit": place.largest_file,
        "authorizing_integration_owners": owners,
    }
    if place.guild is None:
        return payload | {"context": 2, "user": account}
    sender = member(account) | {"permissions": str(PLAIN_PERMISSIONS.value)}
    return payload | {"context": 0, "guild_id": str(place.guild), "member": sender}


def published(application_id, command):
    """A command as Discord returns it: with ids, and without what has its default value."""

    def trimmed(option):
        kept = {key: value for key, value in option.items() if value is not False and value != []}
        if "options" in kept:
            kept["options"] = [trimmed(inner) for inner in kept["options"]]
        return kept

    ids = {"id": snowflake(), "application_id": str(application_id), "version": snowflake()}
    return {"description": ""} | trimmed(command) | ids | {"nsfw": command.get("nsfw", False)}
