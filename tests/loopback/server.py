"""Enough of Discord's REST API and gateway, on 127.0.0.1, for the real discord.py to run."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from aiohttp import WSMsgType, web
from discord import InteractionResponseType as Response
from discord import Permissions
from discord.utils import utcnow

from bot.demo.posts import File, embedded_pictures
from tests.loopback import payloads
from tests.loopback.webhooks import TOKEN_PREFIX, Webhooks, refusal

TOKEN = "loopback.token.1"
PATIENCE = 60  # seconds; reached only by a test that is failing
LARGEST_REQUEST = 100 << 20

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 7, 10, 11


def reply(body, status=200, **headers):
    # discord.py takes a body as JSON only if the content type has no charset.
    return web.Response(
        body=json.dumps(body).encode(),
        status=status,
        headers=headers,
        content_type="application/json",
    )


class LoopbackDiscord:
    def __init__(self):
        self.applications = {TOKEN: 501, "loopback.token.2": 502}
        self.commands = defaultdict(list)
        self.syncs = 0
        self.emojis = []
        self.reads_content = False
        """The Developer Portal's switch for Message Content."""
        self.logins_left, self.logins_reset_ms = 1000, 86_400_000
        """What is left of the day's gateway logins, and how long the day has to run."""
        self.intents = None
        self.application_id = None
        self.connected = asyncio.Event()
        self.interfere = None
        """An async function of a request that may delay it, or return a response in its place."""
        self.permissions = payloads.PLAIN_PERMISSIONS
        """The bot's, in every server."""
        self.ahead = timedelta()
        """How far the clock has been moved."""
        self.webhooks = Webhooks(self)
        self.threads = {}
        self.said = {}
        """By id, people's messages that nobody has deleted."""
        self.removed = asyncio.Queue()
        """Each of those that the bot deleted."""
        self.messages = {}
        """By id, the bot's messages and those of its webhooks."""
        self.files = {}
        """By name, the content of the last file that the bot attached."""
        self.answers = defaultdict(asyncio.Queue)
        """By interaction token, each message that the bot posted or edited with it."""
        self.deferred = defaultdict(asyncio.Event)
        """By interaction token."""
        self.guilds = [payloads.GUILD]
        """Those that the bot is in."""
        self.shards = {}
        """The gateway socket of each."""
        self._interactions = {}
        self._originals = {}
        self._thinking = set()
        self._shard_count = 1
        self._sequence = 0

    async def __aenter__(self):
        app = web.Application(middlewares=[self._gatekeeper], client_max_size=LARGEST_REQUEST)
        commands = "/api/applications/{application}/commands"
        webhook = "/api/webhooks/{application}/{token}"
        channel = "/api/channels/{channel}/messages"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/files/{name}", self._file),
                web.get("/api/gateway/bot", self._login_limit),
                web.get("/api/channels/{channel}", self._channel),
                web.get("/api/users/@me", self._me),
                web.get("/api/users/@me/guilds", self._guilds),
                web.get("/api/oauth2/applications/@me", self._application),
                web.get("/api/applications/{application}/emojis", self._list_emojis),
                web.post("/api/applications/{application}/emojis", self._add_emoji),
                web.get(commands, self._list_commands),
                web.put(commands, self._sync_commands),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post(webhook, self._post),
                web.delete(webhook, self._delete_webhook),
                web.delete("/api/webhooks/{application}", self._delete_webhook),
                web.get("/api/channels/{channel}/webhooks", self._list_webhooks),
                web.post("/api/channels/{channel}/webhooks", self._create_webhook),
                web.get(channel, self._history),
                web.post(channel, self._post),
                web.route("*", webhook + "/messages/{message}", self._message),
                web.route("*", channel + "/{message}", self._message),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def deliver(self, interaction):
        """Send an interaction or a message to the bot, for the first time or again."""
        socket = self.shards[self._shard_of(int(interaction.get("guild_id", 0)))]
        if "author" in interaction:
            self.said[interaction["id"]] = interaction
            await self._dispatch(socket, "MESSAGE_CREATE", interaction)
            return
        self._interactions[interaction["token"]] = interaction
        await self._dispatch(socket, "INTERACTION_CREATE", interaction)

    def time_for(self, name):
        """When this person's next interaction is made."""
        return utcnow() + self.ahead

    def grant(self, *extras):
        """Give the bot these permissions besides those of plain play. Call it before it starts."""
        self.permissions = payloads.PLAIN_PERMISSIONS | Permissions(**dict.fromkeys(extras, True))

    def require(self, permission):
        if not getattr(self.permissions, permission):
            raise refusal(web.HTTPForbidden, 50013, "Missing Permissions")

    def add_thread(self, parent=payloads.SERVER):
        """A new thread of a channel, as a place for players. Call it before the bot starts."""
        thread = replace(parent, channel=int(payloads.snowflake()), parent=parent.channel)
        self.threads[thread.channel] = thread
        return thread

    async def move_clock(self, delta):
        """Move Discord's clock, and the wall clock of each process, running or started later."""
        self.ahead += delta
        for socket in self.shards.values():
            with suppress(ConnectionError):
                await self._dispatch(
                    socket, "LOOPBACK_CLOCK", {"ahead": self.ahead.total_seconds()}
                )

    def attachment(self, name, message_id=None):
        """A file of `files`, under a link that breaks if the message that carries it is deleted."""
        url = f"http://127.0.0.1:{self.port}/files/{name}"
        if message_id:
            url += f"?hm={message_id}"
        return payloads.attachment(File(name, self.files.get(name, b"")), url)

    def forget(self, interaction):
        """Free what is kept of an interaction that the bot is done with."""
        token = interaction["token"]
        self.messages.pop(self._originals.pop(token, None), None)
        for kept in (self._interactions, self.answers, self.deferred, self.said):
            kept.pop(token, None)

    async def reconnect(self):
        """Ask the bot to leave the gateway and resume, and wait until it has."""
        self.connected.clear()
        await self.shards[0].send_json({"op": RECONNECT, "d": None})
        await asyncio.wait_for(self.connected.wait(), PATIENCE)

    def _shard_of(self, guild_id):
        return (guild_id >> 22) % self._shard_count

    async def answer_to(self, interaction):
        """The next message that the bot posts or edits for this interaction."""
        return await asyncio.wait_for(self.answers[interaction["token"]].get(), PATIENCE)

    async def _dispatch(self, socket, event, data):
        self._sequence += 1
        await socket.send_json({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        with suppress(ConnectionError):
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._obey(socket, frame.json()["op"], frame.json()["d"])
        return socket

    async def _obey(self, socket, operation, data):
        if operation == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif operation == RESUME:
            self.shards[int(data["session_id"])] = socket
            await self._dispatch(socket, "RESUMED", {})
            self.connected.set()
        elif operation == IDENTIFY:
            self.logins_left -= 1
            shard, self._shard_count = data.get("shard", (0, 1))
            self.shards[shard], self.intents = socket, data["intents"]
            guilds = [each for each in self.guilds if self._shard_of(each) == shard]
            ready = {
                "user": payloads.bot_user(self.application_id),
                "guilds": [{"id": str(each), "unavailable": True} for each in guilds],
                "session_id": str(shard),
                "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            }
            await self._dispatch(socket, "READY", ready)
            for each in guilds:
                guild = payloads.guild(
                    self.application_id, each, self.permissions, self.threads.values()
                )
                await self._dispatch(socket, "GUILD_CREATE", guild)
            self.connected.set()

    @web.middleware
    async def _gatekeeper(self, request, handler):
        if self.interfere and (response := await self.interfere(request)) is not None:
            return response
        return await handler(request)

    async def _me(self, request):
        token = request.headers["Authorization"].removeprefix("Bot ")
        if token not in self.applications:
            return reply({"code": 0, "message": "401: Unauthorized"}, 401)
        self.application_id = self.applications[token]
        return reply(payloads.bot_user(self.application_id))

    async def _login_limit(self, request):
        limit = {
            "total": 1000,
            "remaining": self.logins_left,
            "reset_after": self.logins_reset_ms,
            "max_concurrency": 1,
        }
        url = f"ws://127.0.0.1:{self.port}/gateway"
        return reply({"url": url, "shards": 1, "session_start_limit": limit})

    async def _channel(self, request):
        for place in (*map(payloads.server, self.guilds), *self.threads.values()):
            if place.channel == int(request.match_info["channel"]):
                return reply(payloads.channel(place))
        return reply({"code": 10003, "message": "Unknown Channel"}, 404)

    async def _guilds(self, request):
        later = sorted(each for each in self.guilds if each > int(request.query.get("after", 0)))
        page = later[: int(request.query["limit"])]
        return reply([{"id": str(each), "name": "Loopback"} for each in page])

    async def _file(self, request):
        carrier = request.query.get("hm")
        if carrier and carrier not in self.messages and carrier not in self.said:
            raise web.HTTPNotFound
        return web.Response(body=self.files[request.match_info["name"]])

    async def _application(self, request):
        return reply(payloads.application(self.application_id, self.reads_content))

    async def _list_emojis(self, request):
        return reply({"items": self.emojis})

    async def _add_emoji(self, request):
        name = (await request.json())["name"]
        self.emojis.append({"id": str(10**18 + len(self.emojis)), "name": name})
        return reply(self.emojis[-1])

    async def _list_commands(self, request):
        return reply(self.commands[self.application_id])

    async def _sync_commands(self, request):
        self.syncs += 1
        self.commands[self.application_id] = [
            payloads.published(self.application_id, command) for command in await request.json()
        ]
        return await self._list_commands(request)

    async def _callback(self, request):
        token, body = request.match_info["token"], await self._body(request)
        interaction, kind = self._interactions[token], Response(body["type"])
        if token in self._originals:
            # Kept all the same, to show what the bot made of an interaction delivered twice.
            self.answers[token].put_nowait(body.get("data", {}))
            return reply({"code": 40060, "message": "Already acknowledged"}, 400)
        result = {"interaction": {"id": interaction["id"], "type": interaction["type"]}}
        if kind in (Response.message_update, Response.deferred_message_update):
            message = self.messages[interaction["message"]["id"]]
        else:
            message = self._new_message(interaction["channel_id"])
        self._originals[token] = message["id"]
        if kind is Response.message_update and not {"content", "components"} & {*body["data"]}:
            self.deferred[token].set()  # It only clears a menu.
        elif kind in (Response.channel_message, Response.message_update):
            self._write(message, body["data"], token)
            result["interaction"]["response_message_id"] = message["id"]
            result["resource"] = {"type": kind.value, "message": message}
        elif kind is Response.deferred_channel_message:
            message["flags"] = body.get("data", {}).get("flags", 0)
            self._thinking.add(token)
            self.deferred[token].set()
        elif kind is Response.deferred_message_update:
            self.deferred[token].set()
        else:
            self.answers[token].put_nowait(body["data"])  # a form, or suggestions
        return reply(result)

    async def _list_webhooks(self, request):
        return reply(self.webhooks.in_channel(request.match_info["channel"]))

    async def _create_webhook(self, request):
        name = (await request.json())["name"]
        return reply(self.webhooks.create(request.match_info["channel"], name))

    async def _delete_webhook(self, request):
        webhook, _ = self.webhooks.find(request)
        del self.webhooks.by_id[webhook["id"]]
        return web.Response(status=204)

    async def _execute_webhook(self, request):
        webhook, channel_id = self.webhooks.find(request)
        body = await self._body(request)
        sizes = [len(self.files[each["filename"]]) for each in body.get("attachments", ())]
        if max(sizes, default=0) > payloads.SERVER.largest_file:
            return reply({"code": 40005, "message": "Request entity too large"}, 413)
        sender = self.webhooks.admit(webhook, body)
        message = self._write(self._new_message(channel_id), body, None)
        message.update(sender)
        self.webhooks.posts.put_nowait(dict(message))
        await self._echo(message)
        return reply(message) if request.query.get("wait") == "1" else web.Response(status=204)

    async def _echo(self, message):
        """Send a webhook's post back over the gateway, where the bot must not take it for chat."""
        thread = self.threads.get(int(message["channel_id"]))
        guild_id = thread.guild if thread else int(message["channel_id"]) - 1
        if socket := self.shards.get(self._shard_of(guild_id)):
            with suppress(ConnectionError):
                await self._dispatch(
                    socket, "MESSAGE_CREATE", message | {"guild_id": str(guild_id)}
                )

    async def _history(self, request):
        after = int(request.query.get("after", 0))
        before = int(request.query.get("before", 1 << 63))
        found = [
            message
            for message_id, message in sorted((self.messages | self.said).items())
            if message["channel_id"] == request.match_info["channel"]
            and after < int(message_id) < before
            and not message["flags"] & payloads.EPHEMERAL
        ]
        limit = int(request.query.get("limit", 50))
        page = found[:limit] if "after" in request.query else found[-limit:]
        return reply(page[::-1])

    async def _post(self, request):
        token = request.match_info.get("token")
        if token and token.startswith(TOKEN_PREFIX):
            return await self._execute_webhook(request)
        if token in self._thinking:
            # The first follow-up takes the placeholder's place, and its privacy with it.
            message = self.messages[self._originals[token]]
            return reply(self._write(message, await self._body(request) | {"flags": 0}, token))
        channel = request.match_info.get("channel") or self._interactions[token]["channel_id"]
        body, message = await self._body(request), self._new_message(channel)
        if answered := body.get("message_reference"):
            token = str(answered["message_id"])
            self._originals[token] = message["id"]
        return reply(self._write(message, body, token))

    async def _message(self, request):
        token, message_id = request.match_info.get("token"), request.match_info["message"]
        message = self.messages.get(
            self._originals[token] if message_id == "@original" else message_id
        )
        if token and token.startswith(TOKEN_PREFIX):
            webhook, channel_id = self.webhooks.find(request)
            sent_by = message and (message.get("webhook_id"), message["channel_id"])
            if sent_by != (webhook["id"], channel_id):
                message = None
        elif message_id in self.said:
            return self._persons_message(request.method, message_id)
        if message is None:
            return reply({"code": 10008, "message": "Unknown Message"}, 404)
        if request.method == "DELETE":
            del self.messages[message["id"]]
            return web.Response(status=204)
        if request.method == "PATCH":
            self._write(message, await self._body(request), token)
        return reply(message)

    def _persons_message(self, method, message_id):
        if method == "GET":
            return reply(self.said[message_id])
        if method == "PATCH":
            return reply({"code": 50005, "message": "Cannot edit another user's message"}, 403)
        self.require("manage_messages")
        self.removed.put_nowait(self.said.pop(message_id))
        return web.Response(status=204)

    def _new_message(self, channel_id):
        message = payloads.message(self.application_id, channel_id, utcnow() + self.ahead)
        self.messages[message["id"]] = message
        return message

    def _write(self, message, body, token):
        message.update(
            {key: body[key] for key in ("content", "embeds", "components") if key in body}
        )
        if "attachments" in body or "filenames" not in message:
            message["filenames"] = [each["filename"] for each in body.get("attachments", ())]
            self._attach(message)
        message["flags"] |= body.get("flags") or 0
        if token:
            self._thinking.discard(token)
            self.answers[token].put_nowait(dict(message))
        return message

    def _attach(self, message):
        """Give a message its files. One that an embed shows is there, and not among the others."""
        files = {name: self.attachment(name, message["id"]) for name in message["filenames"]}
        for picture in embedded_pictures(message["embeds"] or ()):
            if file := files.pop(picture["url"].removeprefix("attachment://"), None):
                picture["url"] = file["url"]
        message["attachments"] = list(files.values())

    async def _body(self, request):
        if request.content_type == "application/json":
            return await request.json()
        form = await request.post()
        for part in form.values():
            if isinstance(part, web.FileField):
                with part.file as file:
                    self.files[part.filename] = file.read()
        return json.loads(form["payload_json"])
