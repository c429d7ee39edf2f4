"""The loopback Discord's channel webhooks, with Discord's limits."""

import asyncio
import json
import time
from collections import defaultdict

from aiohttp import web

from bot.demo.webhooks import MOST_WEBHOOKS, is_valid_name
from tests.loopback import payloads

TOKEN_PREFIX = "webhook-"


def refusal(kind, code, message, **extras):
    """An error as Discord words it, to be raised. discord.py retries a 429 only if it has `Via`."""
    error = kind(text="", headers={"Via": "1.1 loopback"})
    error.body = json.dumps({"code": code, "message": message, **extras}).encode()
    error.headers["Content-Type"] = "application/json"
    return error


class Webhooks:
    def __init__(self, discord):
        self.by_id = {}
        """Clearing it deletes them all, as an admin may."""
        self.posts = asyncio.Queue()
        """Each message that was posted through one."""
        self.burst, self.window = 5, 2.0
        """How many posts one takes in how many seconds. A `burst` of None lifts the limit."""
        self.rate_limited = 0
        """How many posts were answered with a 429."""
        self._discord = discord
        self._posted_at = defaultdict(list)

    def add(self, channel_id, name="otro", application_id=None):
        """Make a webhook, which is someone else's unless an application is named."""
        webhook = payloads.webhook(channel_id, name, application_id)
        webhook["token"] = TOKEN_PREFIX + webhook["id"]
        self.by_id[webhook["id"]] = webhook
        return webhook

    def in_channel(self, channel_id):
        self._discord.require("manage_webhooks")
        if int(channel_id) in self._discord.threads:
            raise refusal(web.HTTPNotFound, 10003, "Unknown Channel")
        return [each for each in self.by_id.values() if each["channel_id"] == channel_id]

    def create(self, channel_id, name):
        if len(self.in_channel(channel_id)) >= MOST_WEBHOOKS:
            raise refusal(web.HTTPBadRequest, 30007, "Maximum number of webhooks reached (15)")
        _require_valid(name)
        return self.add(channel_id, name, self._discord.application_id)

    def find(self, request):
        """The webhook that a request names, and the id of the channel or thread that it aims at."""
        webhook = self.by_id.get(request.match_info["application"])
        if webhook is None:
            raise refusal(web.HTTPNotFound, 10015, "Unknown Webhook")
        if "thread_id" not in request.query:
            return webhook, webhook["channel_id"]
        thread = self._discord.threads.get(int(request.query["thread_id"]))
        if thread is None or thread.parent != int(webhook["channel_id"]):
            raise refusal(web.HTTPNotFound, 10003, "Unknown Channel")
        return webhook, str(thread.channel)

    def admit(self, webhook, body):
        """Refuse a post as Discord would, or return the fields that say who it is from."""
        name = body.get("username", webhook["name"])
        _require_valid(name)
        if len(body.get("content") or "") > 2000:
            raise refusal(web.HTTPBadRequest, 50035, "Invalid Form Body")
        self._count_post(webhook["id"])
        return {
            "author": payloads.user(name, webhook["id"]) | {"bot": True},
            "webhook_id": webhook["id"],
            "application_id": webhook["application_id"],
            "avatar_url": body.get("avatar_url"),
        }

    def _count_post(self, webhook_id):
        if self.burst is None:
            return
        now = time.monotonic()
        recent = [at for at in self._posted_at[webhook_id] if now - at < self.window]
        if len(recent) >= self.burst:
            self.rate_limited += 1
            wait = recent[0] + self.window - now
            raise refusal(web.HTTPTooManyRequests, 0, "Rate limited.", retry_after=wait)
        self._posted_at[webhook_id] = [*recent, now]


def _require_valid(name):
    if not is_valid_name(name):
        raise refusal(web.HTTPBadRequest, 50035, "Invalid Form Body")
