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
from bot.ops.settings import Settings, bare_token, load_settings, require_token
from bot.ops.terminal import Problem, RejectedToken
from bot.store.files import make_private
from bot.ui.words import say_plain


def ask_for_missing_token(env_file: Path) -> bool:
    """Ask for a token, if there is none and this is a terminal, until a good one is saved.

    Return False if the person gives none, which means that they want the demo.
    """
    settings = load_settings(env_file)
    if settings.discord_token or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    typer.echo(say_plain("terminal-portal-steps"))
    while pasted := _prompt_for_token():
        settings.discord_token = pasted
        try:
            application = asyncio.run(fetch_application(settings, env_file))
        except RejectedToken:
            typer.echo(say_plain("terminal-token-again"))
        except Problem as problem:
            typer.echo(problem)
        else:
            _save_token(pasted, env_file)
            typer.echo(say_plain("terminal-token-saved", name=application.name, path=env_file))
            typer.echo(invite_line(application))
            return True
    return False


async def fetch_application(settings: Settings, env_file: Path) -> discord.AppInfo:
    """Return the Discord application that the token belongs to."""
    async with signed_in(require_token(settings, env_file), env_file) as client:
        assert client.application is not None
        return client.application


def invite_line(application: discord.AppInfo) -> str:
    """Return the sentence with the link that adds the bot to a server."""
    link = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
    return say_plain("terminal-invite", link=link)


def _prompt_for_token() -> SecretStr:
    question = "\n" + say_plain("terminal-token-prompt")
    return bare_token(typer.prompt(question, default="", show_default=False, hide_input=True))


def _save_token(token: SecretStr, env_file: Path) -> None:
    """Add the token to the file, which keeps its other lines and is made private first."""
    path = env_file.resolve()
    try:
        path.touch(mode=0o600)
        make_private(path)
        dotenv.set_key(path, "DISCORD_TOKEN", token.get_secret_value(), quote_mode="never")
    except OSError:
        raise Problem("terminal-env-unwritable", path=env_file) from None
