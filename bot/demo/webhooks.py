"""Patches that make simcord's channel webhooks behave as Discord's, limits included."""

from dataclasses import replace
from typing import Any

from simcord import BackendError
from simcord.backend import Backend, errors, serializers
from simcord.backend.models import Webhook
from simcord.enums import ChannelType
from simcord.http.router import RequestContext
from simcord.http.routes import channels, interactions

MOST_WEBHOOKS = 15
_NAME_ROOM = 80
_RESERVED_WORDS = ("discord", "clyde", "```")
_RESERVED_NAMES = ("everyone", "here")

_find_by_token = interactions._incoming_webhook
_plain_payload = serializers.webhook_payload


def is_valid_name(name: str) -> bool:
    """Return whether Discord takes this as the name of a webhook, or of one of its posts."""
    folded = name.casefold()
    is_reserved = folded in _RESERVED_NAMES or any(word in folded for word in _RESERVED_WORDS)
    return 1 <= len(name.strip()) <= _NAME_ROOM and not is_reserved


def _create(request: RequestContext) -> Any:
    channel = request.require_channel_permissions(request.int_arg("channel_id"), "manage_webhooks")
    if channel.is_thread:
        raise errors.unknown_channel()
    if not is_valid_name(request.body().get("name", "")):
        raise errors.invalid_form_body("name: not allowed")
    if len(channels.get_channel_webhooks(request)) >= MOST_WEBHOOKS:
        raise BackendError(400, 30007, "Maximum number of webhooks reached (15)")
    return channels.create_webhook(request)


def _execute(request: RequestContext) -> Any:
    """Post through a webhook. Only an interaction's answers with the message unasked."""
    message = interactions.execute_webhook(request)
    is_follow_up = request.args["token"] in request.backend.interaction_tokens
    return message if is_follow_up or request.params.get("wait") else None


def _find_with_thread(request: RequestContext) -> Webhook:
    """Return the request's webhook, aimed at the thread that the request names."""
    webhook: Webhook = _find_by_token(request)
    channel = request.backend.get_channel(int(request.params.get("thread_id", webhook.channel_id)))
    if channel.permission_channel_id() != webhook.channel_id:
        raise errors.unknown_channel()
    if channel.type == ChannelType.FORUM:
        raise BackendError(400, 220001, "Webhooks posted to forum channels must have a thread_id")
    return replace(webhook, channel_id=channel.id)


def _read_body(request: RequestContext) -> tuple[dict[str, Any], bool]:
    """Return a post's fields with its components, which the bot's own webhook may carry."""
    body = request.body()
    if "username" in body and not is_valid_name(body["username"]):
        raise errors.invalid_form_body("username: not allowed")
    return body, True


def _payload_with_owner(backend: Backend, webhook: Webhook, **options: Any) -> dict[str, Any]:
    payload = _plain_payload(backend, webhook, **options)
    if webhook.creator_id == backend.bot_user.id:
        payload["application_id"] = str(backend.application_id)
    return payload


HANDLERS: dict[Any, Any] = {
    channels.create_webhook: _create,
    interactions.execute_webhook: _execute,
}
vars(interactions).update(_incoming_webhook=_find_with_thread, _incoming_webhook_body=_read_body)
vars(serializers).update(webhook_payload=_payload_with_owner)
