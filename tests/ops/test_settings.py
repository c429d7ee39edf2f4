from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.ops.settings import Settings, database_url, load_settings
from bot.ops.terminal import Problem
from bot.store.database import describe_location


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / ".env"


def file_of(url):
    return Path(make_url(url).database)


@pytest.mark.parametrize(
    "saved",
    [
        "DISCORD_TOKEN=a.b-c",
        "\ufeffDISCORD_TOKEN=a.b-c\r\nOTHER=1\r\n",
        '  DISCORD_TOKEN = " a.b-c "  # el de pruebas\n',
        "export DISCORD_TOKEN='a.b-c'\n",
        "discord_token=Bot a.b-c\n",
    ],
)
def test_a_token_is_read_however_the_file_was_saved(env_file, saved):
    env_file.write_bytes(saved.encode())
    settings = load_settings(env_file)
    assert settings.discord_token.get_secret_value() == "a.b-c"
    assert "a.b-c" not in repr(settings)


def test_the_environment_wins_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text("DISCORD_TOKEN=file\nDATABASE_URL=file.db")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    monkeypatch.setenv("DATABASE_URL", "")
    settings = load_settings(env_file)
    assert settings.discord_token.get_secret_value() == "environment"
    assert file_of(settings.database_url) == env_file.with_name("file.db")


def test_a_file_in_another_encoding_is_refused_with_the_remedy(env_file):
    env_file.write_text("DISCORD_TOKEN=a.b-c", encoding="utf-16")
    with pytest.raises(Problem, match="UTF-8"):
        load_settings(env_file)


def test_the_example_names_every_setting_and_changes_none(env_file):
    example = Path(__file__).parents[2] / ".env.example"
    assert load_settings(example) == load_settings(env_file)
    for name in Settings.model_fields:
        assert f"{name.upper()}=" in example.read_text(encoding="utf-8")


@pytest.mark.parametrize("scheme", ["", "sqlite:///", "sqlite+aiosqlite:///"])
def test_a_database_is_a_path_or_a_url(scheme, tmp_path):
    url = database_url(f"{scheme}mis datos/año.db", tmp_path)
    assert make_url(url).drivername == "sqlite+aiosqlite"
    assert file_of(url) == tmp_path / "mis datos" / "año.db"
    assert file_of(database_url(f"{scheme}~/a.db", tmp_path)) == Path.home() / "a.db"
    assert file_of(database_url(f"{scheme}{tmp_path}/a.db", Path("other"))) == tmp_path / "a.db"


@pytest.mark.parametrize(
    "typed", ["mysql://me:secret@host/db", "sqlite://a.db", "sqlite://", ":memory:", "a b://c"]
)
def test_any_other_database_is_refused_without_echoing_it(typed, tmp_path):
    with pytest.raises(Problem, match="SQLite") as refused:
        database_url(typed, tmp_path)
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
def test_a_postgres_url_is_taken_as_providers_write_it(scheme, env_file):
    env_file.write_text(f"DATABASE_URL={scheme}://me:se%40cret@db.example/rol?sslmode=require")
    settings = load_settings(env_file)
    assert settings.database_url == "postgresql+asyncpg://me:se%40cret@db.example/rol?ssl=require"
    assert describe_location(settings.database_url) == "postgresql://me:***@db.example/rol"
    assert "se%40cret" not in repr(settings)


@pytest.mark.parametrize(
    ("saved", "remedy"),
    [
        ("BACKUP_DAYS=0", "BACKUP_DAYS"),
        ("SHARD_COUNT=dos", "SHARD_COUNT"),
        ("SHARD_COUNT=4", "de 0 a 3"),
        ("SHARD_COUNT=4\nSHARD_ID=4", "de 0 a 3"),
        ("DATABASE_URL=postgres://me:a@secret@db.example/rol", "%40"),
        ("DATABASE_URL=postgres://me:secret@db.example/rol?pool=1", "Quítalas: pool"),
    ],
)
def test_a_bad_setting_is_named(env_file, saved, remedy):
    env_file.write_text(saved)
    with pytest.raises(Problem, match=remedy) as refused:
        load_settings(env_file)
    assert "secret" not in str(refused.value)


def test_the_backup_folder_starts_at_the_settings_file(env_file):
    env_file.write_text("BACKUP_FOLDER=mis copias")
    assert load_settings(env_file).backup_folder == env_file.with_name("mis copias")


@pytest.mark.parametrize(
    "line",
    [
        "DATABASE_URI=secret.db",
        "DATABASE_URI=",
        "DATABSE_URL=secret.db",
        "DATABASE-URL=secret.db",
        "BACKUPS_FOLDER=secret",
        "DATABASE_URL: secret.db",
        "DATABASE_URL:secret.db",
        "DATABASE_URL secret.db",
        "DATABASE_URL",
        "set DATABASE_URL=secret.db",
        "postgresql://me:secret@db.example/rol",
        'DATABASE_URL="secret.db',
        'DATABASE_URL=secret.db"',
        "DATABASE_URL=“secret.db”",
        'DISCORD_TOKEN="secret\nOTHER=1"',
        'OTHER="secret\nDATABASE_URL=a.db\nLAST=1"',
        "DATABASE_URL=${NO_SUCH_SECRET}",
        "DATABASE_URL=secret.db\nDATABASE_URL=",
    ],
)
def test_a_line_that_would_leave_a_default_in_force_is_named_but_not_shown(env_file, line):
    env_file.write_text(f"# ajustes\nBACKUP_DAYS=3\n\n{line}\n", encoding="utf-8")
    with pytest.raises(Problem) as refused:
        load_settings(env_file)
    assert f"línea 4 de {env_file}" in str(refused.value)
    assert "secret" not in str(refused.value).lower()


def test_what_other_programs_keep_in_the_file_is_left_alone(env_file):
    env_file.write_text(
        'DATABASE_USER=me\nGUILD_ID=1\nBOARD_ID=2\nTZ\nKEY="two\nlines"\nBACKUP_FOLDER=\n'
        "DISCORD_TOKEN_2=other\nDISCORD_TOKEN=\nDISCORD_TOKEN=a.b-c\n"
    )
    assert load_settings(env_file).discord_token.get_secret_value() == "a.b-c"


@pytest.mark.parametrize("typed", ["postgresql:/me:secret@db.example/rol", "sqlite:a.db"])
def test_a_url_short_of_a_slash_is_not_taken_for_a_path(typed, tmp_path):
    with pytest.raises(Problem, match="tres barras"):
        database_url(typed, tmp_path)


def test_a_postgres_socket_is_kept(tmp_path):
    url = make_url(database_url("postgresql:///rol?host=/run/postgresql", tmp_path))
    assert url.query == {"host": "/run/postgresql"}
