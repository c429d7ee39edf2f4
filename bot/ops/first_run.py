"""Getting a token from whoever starts the bot on a terminal without one."""

import asyncio
import sys
from pathlib import Path

import discord
import dotenv
import typer
from pydantic import SecretStr

from bot.gateway.client import PERMISSIONS
from bot.ops.service import signed_in
from bot.ops.settings import Settings, bare_token, load_settings, token_of
from bot.ops.terminal import Problem, RejectedToken
from bot.store.files import make_private
from bot.ui.words import say_plain


def prefers_the_demo(env_file: Path) -> bool:
    """Where a token is missing and can be asked for, asks until one is saved or none is given."""
    settings = load_settings(env_file)
    if settings.discord_token or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    typer.echo(say_plain("terminal-portal-steps"))
    while pasted := _ask():
        settings.discord_token = pasted
        try:
            application = asyncio.run(application_of(settings, env_file))
        except RejectedToken:
            typer.echo(say_plain("terminal-token-again"))
        except Problem as problem:
            typer.echo(problem)
        else:
            _save(pasted, env_file)
            typer.echo(say_plain("terminal-token-saved", name=application.name, path=env_file))
            typer.echo(invitation(application))
            return False
    return True


async def application_of(settings: Settings, env_file: Path) -> discord.AppInfo:
    async with signed_in(token_of(settings, env_file), env_file) as client:
        assert client.application is not None
        return client.application


def invitation(application: discord.AppInfo) -> str:
    link = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
    return say_plain("terminal-invite", link=link)


def _ask() -> SecretStr:
    question = "\n" + say_plain("terminal-token-prompt")
    return bare_token(typer.prompt(question, default="", show_default=False, hide_input=True))


def _save(token: SecretStr, env_file: Path) -> None:
    """The file's other lines stay, and it is private before the token is in it."""
    path = env_file.resolve()
    try:
        path.touch(mode=0o600)
        make_private(path)
        dotenv.set_key(path, "DISCORD_TOKEN", token.get_secret_value(), quote_mode="never")
    except OSError:
        raise Problem("terminal-env-unwritable", path=env_file) from None
