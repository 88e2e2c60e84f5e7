"""The three links, each with its secret."""

import hashlib
import hmac
import os
import secrets
import tempfile
from base64 import urlsafe_b64encode
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from platformdirs import user_state_path

from referee.errors import Refused

Role = Literal["table", "dealer", "host"]
ROLES: tuple[Role, ...] = ("table", "dealer", "host")

_SECRET_BYTES = 18


class SavedLinks(msgspec.Struct):
    """What is kept in a file between runs: the key that the secrets are made from, and the last port."""

    key: Annotated[bytes, msgspec.Meta(min_length=32)] = msgspec.field(default_factory=lambda: secrets.token_bytes(32))
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0


class Links:
    """The links of one server. Their key is in `file`, which all servers of a ledger share."""

    def __init__(self, file: Path, key: bytes, address: str, night: int) -> None:
        self._file, self._key = file, key
        self.address = address  # Such as 192.168.1.20:8000.
        self.night = night  # The number that tonight has, or will have once someone sits.

    def reload_key(self) -> None:
        """Take up a key that `--new-links` has stored since. If the file is missing or damaged, the key stays."""
        if kept := load(self._file):
            self._key = kept.key

    def secret(self, role: Role) -> str:
        """The secret in a role's link. It is an HMAC, so no secret gives away the key or another secret."""
        purpose = f"dealer {self.night}" if role == "dealer" else role
        return urlsafe_b64encode(hmac.digest(self._key, purpose.encode(), "sha256")[:_SECRET_BYTES]).decode()

    def role_of(self, secret: str) -> Role | None:
        """The role whose link has this secret now, if any."""
        self.reload_key()
        given = secret.encode(errors="replace")
        return next((role for role in ROLES if hmac.compare_digest(given, self.secret(role).encode())), None)

    def urls(self) -> dict[Role, str]:
        return {role: f"http://{self.address}/{self.secret(role)}/" for role in ROLES}


def file_for(ledger: Path) -> Path:
    """Where a ledger's key is kept. That is not beside the ledger, whose folder may be shared or synchronised."""
    name = hashlib.sha256(os.fsencode(ledger.resolve())).hexdigest()[:32]
    return user_state_path("referee-links", appauthor=False) / f"{name}.json"


def load(file: Path) -> SavedLinks | None:
    """What the file holds, or None if it is missing or damaged."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(file.read_bytes(), type=SavedLinks)
    return None


def store(file: Path, kept: SavedLinks) -> None:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as copy:  # Only the user can read it.
            copy.write(msgspec.json.encode(kept))
        Path(copy.name).replace(file)
    except OSError as error:
        raise Refused(f"The links cannot be kept in {file.parent}: {error.strerror}.") from None
