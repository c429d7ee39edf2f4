"""The `cubilete` command. Each subcommand imports what it needs, so that `--help` is quick."""

import asyncio
import os
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot.ops.terminal import PURGE_DAYS, Problem, explain
from bot.store.faults import Outage, UnusableDatabase
from bot.ui.words import say_plain


class _ExplainingGroup(TyperGroup):
    """Tells any subcommand's problem in words, with no traceback."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (Problem, Outage, UnusableDatabase) as fault:
            typer.echo(explain(fault), err=True)
            raise typer.Exit(1) from None


# Typer's own tracebacks can show local variables, and the token is one.
app = typer.Typer(cls=_ExplainingGroup, add_completion=False, pretty_exceptions_enable=False)


class Game(StrEnum):
    FANTASIA = "fantasia"
    D6 = "d6"


@app.callback(invoke_without_command=True, help=say_plain("terminal-help"))
def run(
    context: typer.Context,
    env_file: Annotated[
        Path | None,
        typer.Option(envvar="CUBILETE_ENV_FILE", help=say_plain("terminal-help-env-file")),
    ] = None,
    folder: Annotated[Path, typer.Option(envvar="CUBILETE_FOLDER", hidden=True)] = Path(),
) -> None:
    path = (env_file or folder / ".env").absolute()
    # Each subcommand finds the settings' file here.
    context.obj = path
    # Only a file that nobody named may be missing, as it is on a first run.
    if env_file and (not os.access(path, os.F_OK) or path.is_dir()):
        raise Problem("terminal-env-missing", path=path)
    if context.invoked_subcommand is None:
        from bot.ops.first_run import ask_for_missing_token
        from bot.ops.service import run_loop, serve

        if ask_for_missing_token(path):
            run_loop(serve(path))
        else:
            demo()


@app.command(help=say_plain("terminal-help-demo"))
def demo(
    game: Annotated[
        Game, typer.Argument(case_sensitive=False, help=say_plain("terminal-help-game"))
    ] = Game.FANTASIA,
    port: Annotated[int, typer.Option(min=0, max=65535, help=say_plain("terminal-help-port"))] = 0,
    browser: Annotated[bool, typer.Option(help=say_plain("terminal-help-browser"))] = True,
) -> None:
    _require_demo_extra()
    from bot.demo.table import play_in_browser

    asyncio.run(play_in_browser(game, port, opens_browser=browser))


@app.command(help=say_plain("terminal-help-console"))
def console(
    database: Annotated[
        str | None, typer.Option(metavar="URL", help=say_plain("terminal-help-database"))
    ] = None,
    files: Annotated[
        Path | None, typer.Option(file_okay=False, help=say_plain("terminal-help-files"))
    ] = None,
) -> None:
    _require_demo_extra()
    from bot.demo.prompt import play_standard_input

    play_standard_input(database, files)


@app.command(help=say_plain("terminal-help-doctor"))
def doctor(
    context: typer.Context,
    channel: Annotated[
        int | None,
        typer.Option("--canal", metavar="ID", min=1, help=say_plain("terminal-help-channel")),
    ] = None,
) -> None:
    from bot.ops.doctor import examine

    if not asyncio.run(examine(context.obj, channel)):
        raise typer.Exit(1)


@app.command(help=say_plain("terminal-help-backup"))
def backup(context: typer.Context) -> None:
    from bot.ops import maintenance

    maintenance.back_up(context.obj)


@app.command(help=say_plain("terminal-help-restore"))
def restore(context: typer.Context, file: Path) -> None:
    from bot.ops import maintenance

    maintenance.restore(context.obj, file)


@app.command(help=say_plain("terminal-help-copy"))
def copy(context: typer.Context, file: Path) -> None:
    from bot.ops import maintenance

    asyncio.run(maintenance.copy(context.obj, file))


@app.command(help=say_plain("terminal-help-purge"))
def purge(
    context: typer.Context,
    days: Annotated[int, typer.Option(min=1, help=say_plain("terminal-help-days"))] = PURGE_DAYS,
    delete: Annotated[
        bool, typer.Option("--delete", help=say_plain("terminal-help-delete"))
    ] = False,
    dumped: Annotated[
        bool, typer.Option("--dumped", help=say_plain("terminal-help-dumped"))
    ] = False,
) -> None:
    from bot.ops import maintenance

    asyncio.run(maintenance.purge(context.obj, days, delete=delete, is_dumped=dumped))


def _require_demo_extra() -> None:
    if find_spec("simcord") is None:
        raise Problem("terminal-demo-missing")
