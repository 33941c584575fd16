"""What a call leaves behind, and what it may do. These need no library but pytest."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import cutoff_eval as ce
import pytest
from cutoff_eval._deno import deno_command


def test_saves_in_one_step_and_keeps_the_old_file_on_a_failure(tmp_path, arrays):
    truth, scores = arrays
    path = tmp_path / "run" / "val.parquet"
    ce.save(path, y_true=truth, y_score=scores, text=[f"row {row}" for row in range(400)])
    with path.open("rb") as reader:
        before = path.read_bytes()
        ce.save(path, y_true=truth[:100], y_score=scores[:100])
        assert reader.read() == before
    with pytest.raises(ce.CutoffError, match="has 400 rows"):
        ce.save(path, y_true=truth, y_score=scores[1:])
    assert os.listdir(path.parent) == ["val.parquet"]
    assert ce.evaluate(path).models == ce.evaluate(y_true=truth[:100], y_score=scores[:100]).models


def test_ignores_a_config_in_the_shared_temporary_folder(tmp_path, monkeypatch, arrays):
    (tmp_path / "cutoff.json").write_text('{ "files": { "**": { "threshold": 0.9 } } }')
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert ce.evaluate(y_true=arrays[0], y_score=arrays[1]).models[0].threshold == 0.5
    assert os.listdir(tmp_path) == ["cutoff.json"]


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the engine's process in /proc")
def test_ctrl_c_stops_the_engine_and_leaves_no_file(tmp_path):
    # The bootstrap over many classes takes far longer than the wait for the engine's start. A notebook's kernel lives
    # on after Ctrl+C, so the caller then lists its children, among them any that it has killed but not waited for.
    script = """
import os, random, cutoff_eval as ce
truth = [f"c{random.randrange(500)}" for _ in range(400_000)]
guess = lambda: [label if random.random() < 0.7 else truth[0] for label in truth]
try:
    ce.compare(y_true=truth, y_pred={f"model{number}": guess() for number in range(6)})
except KeyboardInterrupt:
    print(open(f"/proc/self/task/{os.getpid()}/children").read().split())
"""
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, stdout=subprocess.PIPE, text=True) as caller:
        while not waits_for_engine(caller.pid):
            assert caller.poll() is None
            time.sleep(0.01)
        assert os.listdir(tmp_path)
        caller.send_signal(signal.SIGINT)
        assert caller.communicate()[0] == "[]\n"
    assert os.listdir(tmp_path) == []


def waits_for_engine(caller):
    """Whether the caller has sent its whole request, and so has closed its end of the engine's input."""
    try:
        (engine,) = Path(f"/proc/{caller}/task/{caller}/children").read_text().split()
        if "deno" not in os.readlink(f"/proc/{engine}/exe"):
            return False
        open_files = [os.readlink(path) for path in Path(f"/proc/{caller}/fd").iterdir()]
        return os.readlink(f"/proc/{engine}/fd/0") not in open_files
    except (ValueError, FileNotFoundError):
        return False


def test_the_engine_has_no_permission_to_use_the_network(tmp_path):
    script = tmp_path / "ask.js"
    script.write_text("console.log(Deno.permissions.querySync({ name: 'net' }).state)")
    state = subprocess.run([*deno_command("python.js")[:-1], script], capture_output=True, text=True, check=True).stdout
    assert state.strip() == "denied"


def test_compares_with_git_while_the_linker_has_a_path(tmp_path, monkeypatch, arrays):
    truth, scores = arrays
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    ce.save("val.parquet", y_true=truth, y_score=scores[::-1])
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], [*identity, "commit", "-m", "First run"]):
        subprocess.run(["git", *command], capture_output=True, check=True)
    ce.save("val.parquet", y_true=truth, y_score=scores)
    assert ce.compare("val.parquet", base_ref="HEAD").comparisons[0].verdict == "better"
