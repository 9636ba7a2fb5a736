"""A bot's key, which is kept where `hnefatafl bot` keeps it."""

import fcntl
import os
import secrets
import unicodedata
from pathlib import Path

from . import _core
from ._checks import text_bytes
from ._client import Client, Refused, tell


def name_key(name: str) -> str:
    """Equal for names that differ only in case, width or invisible characters."""
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf")
    folded = unicodedata.normalize("NFKC", visible).casefold()
    return unicodedata.normalize("NFKC", folded).strip()


def sign_in(
    client: Client, name: str, key_file: Path | None, registration_code: str | None
) -> None:
    """Gives the client a key that the server knows, registering if need be."""
    given = os.environ.get("HNEFATAFL_KEY", "").strip()
    file = key_file or _usual_file(client.base, name)
    source = "HNEFATAFL_KEY" if given else file
    client.key = given or _kept_key(file)
    if not (client.key.isascii() and client.key.isalnum()):
        raise ValueError(f"{source} does not hold a key.")
    try:
        owner = client.get("Me")["displayName"]
    except Refused as refusal:
        if refusal.code != "unauthorized":
            raise
        if given:
            raise Refused(f"The server knows no such {source}.", refusal.code) from None
        return _register(client, name, file, registration_code)
    if name_key(owner) != name_key(name):
        # The usual file was made for this very name, so the organiser has changed it.
        if given or key_file:
            raise ValueError(f"{source} holds the key of {owner!r}, not of {name!r}.")
        tell(f"This player's name is now {owner}.")


def _usual_file(base: str, name: str) -> Path:
    """Named after the server and the player, so that no other server gets the key."""
    state = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state"
    owner = base.encode().lower() + text_bytes("name", name_key(name))
    return Path(state, "hnefatafl", f"{_core.hash_of(owner):016x}.key")


def _kept_key(file: Path) -> str:
    """A new key is stored before it is used, so that no lost reply can lose it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with open(os.open(file, os.O_RDONLY | os.O_CREAT, 0o600), "rb") as kept:
        fcntl.flock(kept, fcntl.LOCK_EX)  # Two bots may start at once.
        key = kept.read(1024).decode("utf-8-sig", "replace").strip()
        if not key:
            key = secrets.token_hex(24)
            file.chmod(0o600)
            file.write_text(key + "\n")
            os.fsync(kept)
    return key


def _register(client: Client, name: str, file: Path, code: str | None) -> None:
    code = code or os.environ.get("HNEFATAFL_REGISTRATION_CODE") or None
    client.key = client.key.lower()
    try:
        client.post(
            "Register", displayName=name, chosenKey=client.key, registrationCode=code
        )
    except Refused as refusal:
        if refusal.code != "name_taken":
            raise
        advice = f"If it is yours, put its key in {file} or HNEFATAFL_KEY."
        raise Refused(f"{refusal} {advice}", refusal.code) from None
    tell(f"Registered {name}; its key is in {file}.")
