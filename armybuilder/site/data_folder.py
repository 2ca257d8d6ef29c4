"""The one folder that holds everything a site stores."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile

from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("ARMYBUILDER_DATA")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("armybuilder", appauthor=False)


def stored_secret() -> str:
    """Empty until the folder is prepared, so that commands which store nothing need no folder."""
    with suppress(OSError):
        return (data_folder() / "secret").read_text(encoding="ascii").strip()
    return ""


def prepare_data_folder() -> None:
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Trying it is the only sure way to know that the folder can be written.
    TemporaryFile(dir=folder).close()
    if not stored_secret():
        store_secret(secrets.token_urlsafe(50))


def store_secret(secret: str) -> None:
    # Written aside and then moved, so that a crash leaves no empty secret.
    with NamedTemporaryFile("w", dir=data_folder(), delete=False, encoding="ascii") as file:
        file.write(secret)
    Path(file.name).replace(data_folder() / "secret")
