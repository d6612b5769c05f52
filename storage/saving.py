"""Writing a file so that it appears whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO


def replace_file(path: Path, blob: bytes | bytearray) -> None:
    """Writes a file aside and renames it, so that a failure leaves any earlier file as it was."""
    path = path.resolve()
    with NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
        try:
            _write(draft.file, blob)
            draft.close()
            Path(draft.name).replace(path)
        finally:
            with suppress(OSError):
                Path(draft.name).unlink()


def create_file(path: Path, blob: bytes | bytearray) -> None:
    """Writes a new file. On Linux the file has no name until it is whole, so even a kill leaves nothing behind."""
    try:
        nameless = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o600)
    except (AttributeError, OSError):
        replace_file(path, blob)
        return
    with os.fdopen(nameless, "wb") as file:
        _write(file, blob)
        os.link(f"/proc/self/fd/{nameless}", path, src_dir_fd=nameless)  # Any descriptor makes it follow the link.


def _write(file: IO[bytes], blob: bytes | bytearray) -> None:
    file.write(blob)
    file.flush()
    os.fsync(file.fileno())
