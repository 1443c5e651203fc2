"""Sound through Web Audio. A browser is silent until the first click or key."""

from game.ui.platform.browser.bridge import copied, page

RATE = 44_100

_tune: bytes | None = None


def play(samples: bytes, volume: float) -> None:
    page.play(copied(samples), RATE, volume)


def loop(samples: bytes, volume: float) -> None:
    global _tune
    if samples != _tune:
        page.loop(copied(samples), RATE)
    _tune = samples
    page.loop_volume(volume)


def stop_loop() -> None:
    global _tune
    _tune = None
    page.stop_loop()
