"""Settings, as people type them."""

import pytest

from bot.runtime.settings import load_settings
from bot.runtime.setup_error import SetupError


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=abc.d-e\nCRAZY8_DATABASE=my games.db\nCRAZY8_LOG_LEVEL=WARNING\n",
        "\ufeffDISCORD_TOKEN = \"abc.d-e\" \r\n  crazy8_database='my games.db'\r\nCrazy8_Log_Level=warning #!\r\n",
        "export DISCORD_TOKEN=Bot abc.d-e\nCRAZY8_DATABASE=“my games.db”\n"
        "CRAZY8_LOG_LEVEL= Warning\nCRAZY8_SUPPORT_URL=",
    ],
)
def test_settings_work_as_people_type_them(tmp_path, text):
    (tmp_path / ".env").write_bytes(text.encode())
    read = load_settings(tmp_path / ".env", {})
    assert (read.require_token(), str(read.database), read.log_level) == ("abc.d-e", "my games.db", "WARNING")
    assert "abc" not in repr(read)


def test_the_environment_wins_and_may_keep_its_quotes(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=old")
    assert load_settings(tmp_path / ".env", {"DISCORD_TOKEN": ' "new"\r'}).token == "new"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("~/games.db", "/home/ann/games.db"),
        ("$HOME/games.db", "/home/ann/games.db"),
        ('"${HOME}/my games/"', "/home/ann/my games/crazy8.db"),
        ("$data/games.db", "/srv/games.db"),
        ("data/", "data/crazy8.db"),
        ("100$.db", "100$.db"),
    ],
)
def test_the_database_is_where_a_shell_would_put_it(tmp_path, monkeypatch, typed, meant):
    monkeypatch.setenv("HOME", "/home/ann")
    (tmp_path / ".env").write_text(f"data=/srv\nCRAZY8_DATABASE={typed}\n")

    assert str(load_settings(tmp_path / ".env", {"HOME": "/home/ann"}).database) == meant


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("DISCORD_TOKEN=abc".encode("utf-16"), "UTF-8"),
        (b"CRAZY8_LOG_LEVEL=loud", "CRAZY8_LOG_LEVEL"),
        (b"CRAZY8_PRIVACY_URL=my page", "CRAZY8_PRIVACY_URL"),
        (b"DISCORD_TOKEN=two words", "holds a space"),
        (b"CRAZY8_DATABASE=$TYPO/x.db", "TYPO, which is not set"),
        (b"CRAZY8_DATABASE=a\0b", "not a path"),
        (b"CRAZY8_BACKUP_FOLDER=~typo", "home folder"),
        (b"CRAZY8_BACKUP_DAYS=a week", "CRAZY8_BACKUP_DAYS"),
        (b"CRAZY8_BACKUP_DAYS=-1", "CRAZY8_BACKUP_DAYS"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, content, said):
    (tmp_path / ".env").write_bytes(content)
    with pytest.raises(SetupError, match=said):
        load_settings(tmp_path / ".env", {}).require_token()
