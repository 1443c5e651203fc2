"""These checks are named so that plain `pytest` leaves them out: they need npm and Chromium."""

import os
from pathlib import Path

import pytest

from game.cli.commands import main
from tests.browser.visitor import Visitor, chromium, serving


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """GRAYVILLE_SITE names one that is built already, with the pack that `check_files` opens."""
    if built := os.environ.get("GRAYVILLE_SITE"):
        return Path(built)
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", str(folder), "--pack", "first-homework"]) == 0
    return folder


@pytest.fixture(scope="session")
def address(site):
    """Below the host's top, as on most hosts."""
    with serving(site.parent) as host:
        yield f"{host}{site.name}/"


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def visit(browser, address):
    """Open the page in a new profile, or `beside` another visitor's tab."""
    profiles = []

    def start(link="#grayville", beside=None, before=None, size=(1280, 720), **device):
        viewport = {"width": size[0], "height": size[1]}
        profile = (
            beside.page.context if beside else browser.new_context(viewport=viewport, **device)
        )
        profiles.append(profile)
        if before:
            profile.add_init_script(before)
        return Visitor(profile, address + link)

    yield start
    for profile in set(profiles):
        profile.close()
