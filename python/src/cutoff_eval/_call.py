"""One call of the engine. Its input and its temporary files last only as long as the call."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any

from ._archive import to_json, write_archive
from ._columns import Values
from ._deno import deno_command, deno_environment
from ._problems import CutoffError
from ._results import Record


class Call:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def add_table(self, name: str, columns: Mapping[str, Values]) -> str:
        """Returns the path of a file with these columns, which results call by this name."""
        path = self._folder / name.replace("/", "_").replace("\\", "_")
        if path.exists():
            raise CutoffError("bad-option", f'The name "{name}" is taken; give this table another.')
        write_archive(path, columns)
        return str(path)

    def send(self, **request: Any) -> Record:
        scratch = str(self._folder / ".scratch")
        os.mkdir(scratch)
        message = to_json({**request, "folder": f"{self._folder}{os.sep}"}).encode()
        environment = {**deno_environment(), "TMPDIR": scratch, "TEMP": scratch}
        with Popen(deno_command("python.js"), stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment) as engine:
            try:
                output, errors = engine.communicate(message)
            finally:
                # The engine must end before its folder is removed. After Ctrl+C, `subprocess.run` does not wait.
                engine.kill()
                engine.wait()
        if engine.returncode != 0:
            cause = errors.decode(errors="replace").strip()[-500:] or f"status {engine.returncode}"
            raise CutoffError(
                "internal-error", f"Cutoff failed unexpectedly ({cause}); please try again, or report it."
            )
        reply: Record = json.loads(output, object_hook=as_record)
        return reply


@contextmanager
def engine_call() -> Iterator[Call]:
    with tempfile.TemporaryDirectory(prefix="cutoff-") as folder:
        # The nearest cutoff.json applies, so this one keeps out any that lies in the shared temporary folder.
        Path(folder, "cutoff.json").write_text("{}")
        yield Call(Path(folder))


def as_record(fields: dict[str, Any]) -> Record:
    # JSON has no infinity, so the engine writes that threshold as a text.
    if fields.get("threshold") in ("inf", "-inf"):
        fields["threshold"] = float(fields["threshold"])
    return Record(fields)
