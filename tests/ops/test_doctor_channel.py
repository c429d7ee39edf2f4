"""`cubilete doctor --canal`, on a loopback Discord that takes or refuses each kind of message."""

import json
import re

import pytest
from discord import MessageFlags
from discord.http import Route

from bot.demo.posts import nested
from bot.ops.doctor import examine
from bot.ui.presses import read_press
from tests.loopback.payloads import SERVER
from tests.loopback.process import SETTINGS
from tests.loopback.server import TOKEN, reply

KINDS = EMBED, DICE, MENU, FRAMED, PORTRAIT, FILE = (
    "Tarjeta con color",
    "Dados dibujados",
    "Menú opcional",
    "Tarjeta con marco",
    "Retrato",
    "Archivo",
)
NO_PERMISSION = {"code": 50013, "message": "Missing Permissions"}


@pytest.fixture
def doctor(discord, tmp_path, monkeypatch, capsys):
    """Return a function that runs the doctor, and returns each error by its first words."""
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{discord.port}/api")
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    async def run(channel=SERVER.channel, token=TOKEN):
        monkeypatch.setenv("DISCORD_TOKEN", token)
        is_well, report = await examine(tmp_path / ".env", channel), capsys.readouterr().out
        errors = dict(re.findall(r"(?m)^ERROR ([^:\n]+)(.*(?:\n .*)*)", report))
        assert is_well == (not errors)
        return errors

    return run


async def body_of(request):
    if request.content_type == "application/json":
        return await request.json()
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return {}


def refuse(discord, method, error, status=403, when=lambda body: True):
    async def interfere(request):
        is_meant = request.method == method and "/messages" in request.path
        return reply(error, status) if is_meant and when(await body_of(request)) else None

    discord.interfere = interfere


def optional_menus(body):
    return [each for each in nested(body.get("components") or ()) if each.get("min_values") == 0]


async def test_each_kind_is_posted_edited_read_and_deleted(bot, discord):
    methods, bodies = [], []

    async def watch(request):
        if "/messages" in request.path:
            methods.append(request.method)
            if request.method in ("POST", "PATCH"):
                bodies.append(await body_of(request))

    discord.interfere = watch
    status, report = await bot.run("doctor", "--canal", str(SERVER.channel))

    assert status == 0
    assert re.findall(r"(?m)^OK +(.*): se publicó", report) == [*KINDS]
    assert methods == ["POST", "PATCH", "GET", "DELETE"] * 6
    assert (discord.messages, discord.logins_left, [*bot.home.iterdir()]) == ({}, 1000, [])
    for embed, dice, menu, framed, portrait, file in (bodies[::2], bodies[1::2]):
        assert embed["embeds"][0]["color"]
        assert "<:dado_" in dice["embeds"][0]["description"]
        assert len(optional_menus(menu)) == 1
        assert framed["flags"] & MessageFlags(components_v2=True).value
        assert portrait["embeds"][0]["thumbnail"]["url"]
        assert discord.files[file["attachments"][0]["filename"]].startswith(b"\x89PNG")
    controls = [each for body in bodies for each in nested(body["components"])]
    ids = [each["custom_id"] for each in controls if "custom_id" in each]
    assert {read_press(each).code for each in ids} == {"again"}


async def test_a_refused_form_is_printed_in_discords_own_words(doctor, discord):
    reason = {"_errors": [{"code": "BAD", "message": "Must be 1 or more when required."}]}
    error = {"code": 50035, "message": "Invalid Form Body", "errors": {"min_values": reason}}
    refuse(discord, "POST", error, 400, when=optional_menus)
    errors = await doctor()
    assert [*errors] == [MENU]
    assert "No se pudo publicar: 400" in errors[MENU]
    assert "In min_values: Must be 1 or more when required." in errors[MENU]


async def test_a_missing_permission_fails_only_the_kind_that_needs_it(doctor, discord):
    refuse(discord, "POST", NO_PERMISSION, when=lambda body: body.get("attachments"))
    errors = await doctor()
    assert [*errors] == [FILE]
    assert all(each in errors[FILE] for each in ("Missing Permissions", "«Adjuntar archivos»"))


@pytest.mark.parametrize(
    ("method", "told", "left"),
    [("PATCH", "editar", 0), ("GET", "leer", 0), ("DELETE", "borrar", 6)],
)
async def test_a_refused_step_is_named_and_the_others_go_on(doctor, discord, method, told, left):
    refuse(discord, method, NO_PERMISSION)
    errors = await doctor()
    assert [*errors] == [*KINDS]
    for error in errors.values():
        assert re.findall(r"No se pudo (\w+)|aceptó", error) == [told]
    assert len(discord.messages) == left


@pytest.mark.parametrize(
    ("field", "kinds", "told"),
    [
        ("embeds", [EMBED, DICE, PORTRAIT], "«Insertar enlaces»"),
        ("attachments", [FILE], "le falta el archivo"),
        ("components", [*KINDS], "le faltan botones"),
    ],
)
async def test_what_discord_drops_in_silence_is_noticed(doctor, discord, field, kinds, told):
    async def drop(request):
        for message in discord.messages.values():
            message[field] = []

    discord.interfere = drop
    errors = await doctor()
    assert [*errors] == kinds
    assert all(told in error for error in errors.values())


async def test_an_edit_that_changes_nothing_is_noticed(doctor, discord):
    async def ignore_edits(request):
        return reply(*discord.messages.values()) if request.method == "PATCH" else None

    discord.interfere = ignore_edits
    errors = await doctor()
    assert [*errors] == [*KINDS]
    assert all("su texto no es el que se envió" in error for error in errors.values())


async def test_dice_that_cannot_be_uploaded_are_not_passed_as_digits(doctor, discord):
    async def refuse_uploads(request):
        is_upload = request.method == "POST" and request.path.endswith("/emojis")
        return reply({"code": 30008, "message": "Too many emojis"}, 400) if is_upload else None

    discord.interfere = refuse_uploads
    errors = await doctor()
    assert [*errors] == [DICE]
    assert "Too many emojis" in errors[DICE]


async def test_a_webhook_is_tried_where_the_server_allows_it(bot, discord):
    status, report = await bot.run("doctor", "--canal", str(SERVER.channel))
    assert (status, "falta «Gestionar webhooks»" in report) == (0, True)

    discord.grant("manage_webhooks")
    status, report = await bot.run("doctor", "--canal", str(discord.add_thread().channel))
    assert (status, "Voz de un personaje: se publicó" in report) == (0, True)
    assert (discord.webhooks.posts.qsize(), discord.messages) == (1, {})


async def test_a_channel_with_no_room_for_a_webhook_is_an_error(doctor, discord):
    discord.grant("manage_webhooks")
    for _ in range(15):
        discord.webhooks.add(SERVER.channel)
    assert "15 webhooks" in (await doctor())["Voz de un personaje"]


async def test_a_wrong_channel_is_one_error(doctor):
    [(what, why)] = (await doctor(channel=123)).items()
    assert what == "El bot no puede ver el canal 123"
    assert "Copiar ID del canal" in why


async def test_with_a_wrong_token_nothing_is_posted(doctor, discord):
    assert [*await doctor(token="revoked")] == ["Discord no acepta el token."]
    assert not discord.emojis
