"""Enough of Discord's REST API and gateway, on 127.0.0.1, for the real discord.py to run."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress

from aiohttp import WSMsgType, web
from discord import InteractionResponseType as Response
from discord.utils import utcnow

from bot.demo.posts import File
from tests.loopback import payloads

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
        self.messages = {}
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
            await self._dispatch(socket, "MESSAGE_CREATE", interaction)
            return
        self._interactions[interaction["token"]] = interaction
        await self._dispatch(socket, "INTERACTION_CREATE", interaction)

    def time_for(self, name):
        """When this person's next interaction is made."""
        return utcnow()

    def forget(self, interaction):
        """Free what is kept of an interaction that the bot is done with."""
        token = interaction["token"]
        self.messages.pop(self._originals.pop(token, None), None)
        for kept in (self._interactions, self.answers, self.deferred):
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
                guild = payloads.guild(self.application_id, each)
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
        for place in map(payloads.server, self.guilds):
            if place.channel == int(request.match_info["channel"]):
                return reply(payloads.channel(place))
        return reply({"code": 10003, "message": "Unknown Channel"}, 404)

    async def _guilds(self, request):
        later = sorted(each for each in self.guilds if each > int(request.query.get("after", 0)))
        page = later[: int(request.query["limit"])]
        return reply([{"id": str(each), "name": "Loopback"} for each in page])

    async def _file(self, request):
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

    async def _post(self, request):
        token = request.match_info.get("token")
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
        if message is None:
            return reply({"code": 10008, "message": "Unknown Message"}, 404)
        if request.method == "DELETE":
            del self.messages[message["id"]]
            return web.Response(status=204)
        if request.method == "PATCH":
            self._write(message, await self._body(request), token)
        return reply(message)

    def _new_message(self, channel_id):
        message = payloads.message(self.application_id, channel_id)
        self.messages[message["id"]] = message
        return message

    def _write(self, message, body, token):
        message.update(
            {key: body[key] for key in ("content", "embeds", "components") if key in body}
        )
        message["filenames"] = [each["filename"] for each in body.get("attachments", ())]
        message["attachments"] = [self._attachment(name) for name in message["filenames"]]
        message["flags"] |= body.get("flags") or 0
        if token:
            self._thinking.discard(token)
            self.answers[token].put_nowait(dict(message))
        return message

    def _attachment(self, name):
        url = f"http://127.0.0.1:{self.port}/files/{name}"
        return payloads.attachment(File(name, self.files.get(name, b"")), url)

    async def _body(self, request):
        if request.content_type == "application/json":
            return await request.json()
        form = await request.post()
        for part in form.values():
            if isinstance(part, web.FileField):
                with part.file as file:
                    self.files[part.filename] = file.read()
        return json.loads(form["payload_json"])
