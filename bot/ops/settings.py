"""The operator's settings, from the environment or a `.env` file."""

import os
import re
from importlib.util import find_spec
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import BaseModel, Field, SecretStr, ValidationError, field_validator
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.ops import env_lines
from bot.ops.terminal import Problem, RejectedToken
from bot.store.backups import Backups
from bot.store.database import sqlite_file
from bot.ui.words import say_plain


def _default_database() -> Path:
    return user_data_path("cubilete", appauthor=False) / "cubilete.db"


class Settings(BaseModel):
    """Each field is read from the variable that has its name in capitals."""

    discord_token: SecretStr = SecretStr("")
    database_url: str = Field(default_factory=lambda: str(_default_database()), repr=False)
    backup_folder: Path | None = None
    backup_days: int = Field(default=14, ge=1, le=3650)
    shard_count: int = Field(default=1, ge=1)
    shard_id: int = Field(default=0, ge=0)

    @field_validator("discord_token")
    @classmethod
    def _bare_token(cls, pasted: SecretStr) -> SecretStr:
        return bare_token(pasted.get_secret_value())


def bare_token(pasted: str) -> SecretStr:
    """Return a pasted token without what came with it: `"Bot abc.def"` gives `abc.def`."""
    token = pasted.strip("\"' \t\r\n")
    words = token.split(maxsplit=1)
    has_prefix = len(words) == 2 and words[0].lower() == "bot"
    return SecretStr(words[1] if has_prefix else token)


def load_settings(env_file: Path) -> Settings:
    """Return the settings, with full paths. The environment overrides the file."""
    try:
        lines = env_lines.read_lines(env_file, Settings.model_fields)
        given = *dotenv_values(env_file, encoding="utf-8-sig").items(), *os.environ.items()
        settings = Settings.model_validate({name.lower(): value for name, value in given if value})
    except UnicodeError:
        raise Problem("terminal-env-encoding", path=env_file) from None
    except OSError:
        raise Problem("terminal-env-unreadable", path=env_file) from None
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0]).upper()
        raise Problem("terminal-setting-number", name=name) from None
    env_lines.refuse_near_misses(
        env_file, lines, Settings.model_fields.keys() - settings.model_fields_set
    )
    # Left out, it would be shard 0 in every process, and the other shards' servers would go dark.
    is_unnamed = settings.shard_count > 1 and "shard_id" not in settings.model_fields_set
    if is_unnamed or settings.shard_id >= settings.shard_count:
        raise Problem("terminal-shard-id", last=str(settings.shard_count - 1))
    settings.database_url = database_url(settings.database_url, env_file.parent)
    if settings.backup_folder:
        settings.backup_folder = env_file.parent / settings.backup_folder.expanduser()
    return settings


def refuse_mistyped_database(settings: Settings) -> None:
    """Refuse to create a SQLite database while there is one in the default place."""
    named, usual = sqlite_file(settings.database_url), _default_database()
    if named and not os.access(named, os.F_OK) and os.access(usual, os.F_OK):
        # If it has backups then it was lost, and this raises with the way to restore it.
        Backups(named, settings.backup_folder).revision()
        raise Problem("terminal-database-mistyped", path=named, usual=usual)


def no_tables_notice(settings: Settings) -> str:
    """Return the warning for an empty database, which a mistyped path would look like too."""
    notice, usual = say_plain("terminal-no-tables"), _default_database()
    if os.access(usual, os.F_OK) and usual != sqlite_file(settings.database_url):
        return f"{notice} {say_plain('terminal-other-database', path=usual)}"
    return notice


def require_token(settings: Settings, env_file: Path) -> str:
    """Return the token, or raise a problem if it is missing or could not be one."""
    token = settings.discord_token.get_secret_value()
    if not token:
        raise Problem("terminal-token-missing", path=env_file)
    if not (token.isascii() and token.isprintable()):
        raise RejectedToken(env_file)
    return token


def database_url(typed: str, folder: Path) -> str:
    """Return the full URL for a typed one or for a plain path, which may be relative to `folder`.

    In `/data`, `a.db` gives `sqlite+aiosqlite:////data/a.db`.
    """
    typed = typed.strip()
    is_url = "://" in typed or re.match(r"(?i)(sqlite|postgres)[\w+]*:", typed)
    try:
        url = make_url(typed) if is_url else URL.create("sqlite", database=typed)
    except (ArgumentError, ValueError):
        raise Problem("terminal-database-url") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return _postgres_url(url)
    # `sqlite://name` names a host, and a database in memory would lose the campaign.
    if url.get_backend_name() != "sqlite" or url.host or url.database in (None, "", ":memory:"):
        raise Problem("terminal-database-url")
    path = folder / Path(str(url.database)).expanduser()
    return URL.create("sqlite+aiosqlite", database=str(path.absolute())).render_as_string()


def _postgres_url(url: URL) -> str:
    if find_spec("asyncpg") is None:
        raise Problem("terminal-postgres-missing")
    # Hosting providers hand out URLs for libpq, whose `sslmode` asyncpg calls `ssl`.
    query = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    if unknown := query.keys() - {"ssl", "host", "port", "user", "password", "passfile"}:
        raise Problem("terminal-postgres-option", names=sorted(unknown))
    # An unescaped @ ends the password early, and its rest would be logged as the host.
    if "@" in (url.host or ""):
        raise Problem("terminal-postgres-password")
    url = url.set(drivername="postgresql+asyncpg", query=query)
    return url.render_as_string(hide_password=False)
