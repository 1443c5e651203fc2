"""What CI checks in Chromium."""

import gzip
from urllib.parse import urlsplit

import pytest

from game.files.campaign import campaign_level
from tests.browser.visitor import Visitor, serving

MEGABYTE = 10**6


def test_grayville_is_won_by_mouse_and_the_score_outlasts_a_reload_offline(browser, site):
    with serving(site) as address:
        visitor = Visitor(browser.new_context(), address)
        visitor.solve(campaign_level("grayville"))
        score = visitor.ask("app.scene.session.game.record.score")
        assert score == pytest.approx(115.92, abs=0.02)

        visitor.press("consultant")
        visitor.press("skip")
        visitor.until("app.scene.playback.finished")
        visitor.frame()
        assert f"{visitor.ask('app.scene.playback.current.gas'):.2f}" == "116.73"
        assert "116.73" in visitor.texts

        fetched = visitor.page.evaluate("performance.getEntries().map(entry => entry.name)")
        assert {urlsplit(url).netloc for url in fetched} - {""} == {urlsplit(address).netloc}
        visitor.page.wait_for_function("navigator.serviceWorker.controller")

    visitor.clear_cache()
    visitor.reload()
    visitor.sees(f"{score:.2f}")
    assert visitor.ask("ctx.saves.stars('grayville')") == 3

    # The site leaves out part of Python's library, and the readers come late.
    visitor.page.wait_for_function("grayville.python.pyimport('grayville_page').readers()")
    assert visitor.ask("import_everything()") > 300


def test_play_starts_within_ten_megabytes(site):
    late = ("readers.bin", "licences.txt", "offline.js")
    early = [path for path in site.rglob("*.*") if path.name not in late]
    sent = [p.read_bytes() if p.suffix == ".bin" else gzip.compress(p.read_bytes()) for p in early]
    assert 5 * MEGABYTE < sum(map(len, sent)) <= 10 * MEGABYTE
