"""Discord's documented limits, for every request that the bot makes."""

import re

from discord import AppCommandType, ComponentType, InteractionResponseType

from bot.demo.posts import nested

NAME = re.compile(r"[-_\w]{1,32}")
# The room for each text of a component, by the component's type.
TEXTS = {
    ComponentType.button: {"label": 80, "custom_id": 100},
    ComponentType.string_select: {"placeholder": 150, "custom_id": 100},
    ComponentType.text_input: {"placeholder": 100, "custom_id": 100, "value": 4000},
    ComponentType.label: {"label": 45, "description": 100},
}


def length(text):
    """In UTF-16 units, the stricter of the two ways that Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def fits(holder, required=(), **rooms):
    for key, room in rooms.items():
        assert (key in required) <= length(holder.get(key) or "") <= room, (key, holder)


def check_request(method, path, body):
    if path.endswith("/commands") and method == "PUT":
        check_commands(body)
    elif path.endswith("/callback"):
        kind, data = InteractionResponseType(body["type"]), body.get("data") or {}
        assert not data.get("attachments"), "an upload may miss the three seconds"
        if kind is InteractionResponseType.modal:
            fits(data, ["title"], title=45, custom_id=100)
        _check_choices(data.get("choices", []))
        _check_message(data)
    elif body:
        _check_message(body)


def check_commands(commands):
    assert len({command["name"] for command in commands}) == len(commands)
    menu = [command for command in commands if command.get("type") == AppCommandType.message.value]
    assert len(menu) <= 15
    for entry in menu:
        fits(entry, ["name"], name=32, description=0)
    commands = [command for command in commands if command not in menu]
    assert len(commands) <= 100
    for command in commands:
        assert _check_option(command) <= 8000, command["name"]


def _check_option(option):
    """Returns how many characters it takes of its command's."""
    assert NAME.fullmatch(option["name"]), option["name"]
    assert option["name"] == option["name"].lower()
    fits(option, ["description"], description=100)
    inner, choices = option.get("options") or [], option.get("choices") or []
    required = [bool(each.get("required")) for each in inner]
    assert required == sorted(required, reverse=True), option["name"]
    assert len({each["name"] for each in inner}) == len(inner) <= 25, option["name"]
    assert not (choices and option.get("autocomplete")), option["name"]
    _check_choices(choices)
    texts = [option["name"], option["description"], *(c["name"] + str(c["value"]) for c in choices)]
    return sum(map(length, texts)) + sum(map(_check_option, inner))


def _check_choices(choices):
    assert len(choices) <= 25
    for choice in choices:
        fits(choice | {"value": str(choice["value"])}, ["name"], name=100, value=100)


def _check_message(message):
    fits(message, content=2000)
    assert len(message.get("attachments") or ()) <= 10
    assert len((message.get("allowed_mentions") or {}).get("users", ())) <= 100
    for embed in message.get("embeds") or ():
        fits(embed, title=256, description=4096)
    rows = message.get("components") or []
    action_rows = [each for each in nested(rows) if each["type"] == ComponentType.action_row.value]
    assert all(len(row["components"]) <= 5 for row in action_rows)
    if len(action_rows) < len(rows):
        assert len([*nested(rows)]) <= 40
        assert sum(length(each.get("content", "")) for each in nested(rows)) <= 4000
    assert len(rows) <= 5
    parts = [*nested(rows), *(row["component"] for row in rows if "component" in row)]
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(ids) == len(set(ids)), ids
    for part in parts:
        fits(part, **TEXTS.get(ComponentType(part["type"]), {}))
        assert not (part.get("min_values") == 0 and part.get("required", True)), part
        options = part.get("options", [])
        assert len({option["value"] for option in options}) == len(options) <= 25, part
        for option in options:
            fits(option, ["label", "value"], label=100, value=100, description=100)
