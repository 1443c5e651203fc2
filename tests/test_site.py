"""What `grayville site` refuses, and how it treats a folder. tests/browser plays what it builds."""

import os
import sys

import pytest

from game.cli import site
from game.cli.commands import main
from game.cli.website.parts import Parts


@pytest.fixture
def build(monkeypatch, tmp_path):
    """With made-up parts, which need no network."""

    def built(python, *flags):
        monkeypatch.setattr(site, "check_programs", lambda: None)
        monkeypatch.setattr(site, "make_parts", lambda *_: Parts({"python.bin": python}, {}))
        return main(["site", str(tmp_path), *flags])

    return built


def test_a_new_build_replaces_the_old_one_and_nothing_else(build, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert build(b"old") == build(b"new") == 0
    (folder,) = tmp_path.glob("grayville-*")
    assert (folder / "python.bin").read_bytes() == b"new"
    assert f"{folder.name}/main.js" in (tmp_path / "index.html").read_text("utf-8")
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_someone_elses_page_is_not_replaced(build, tmp_path, capsys):
    (tmp_path / "index.html").write_text("My course")
    assert build(b"") == 2
    assert "would be lost" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "My course"


def test_packs_get_links_that_no_other_has(build, capsys):
    assert build(b"", "--pack", "first-homework") == 0
    assert "#first-homework" in capsys.readouterr().err
    assert build(b"", "--pack", "first-homework", "--pack", "first-homework") == 2
    assert "is taken" in capsys.readouterr().err


def test_it_names_the_programs_that_it_lacks(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["site", str(tmp_path / "site")]) == 2
    assert "needs node and npm" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
def test_it_passes_on_why_a_fetch_failed(tmp_path, monkeypatch, capsys):
    for name in ("node", "npm"):
        (tmp_path / name).write_text("#!/bin/sh\necho no network >&2; exit 1")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    assert main(["site", str(tmp_path / "site")]) == 2
    assert "Could not fetch Pyodide:\nno network" in capsys.readouterr().err
