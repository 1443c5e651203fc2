"""Fingers, keyboards, dense screens, full screen, sound and rest."""

import pytest

PHONE = {"size": (844, 390), "device_scale_factor": 3, "has_touch": True, "is_mobile": True}
MOVES = "len(app.scene.session.game.attempt.moves)"
TYPING = "document.activeElement.id === 'typing'"
COUNT_SOUNDS = """
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  (window.sounds ??= []).push(this);
  start.call(this);
};
"""


def test_fingers_drag_tap_pinch_and_scroll_on_a_phone(visit):
    visitor = visit(**PHONE)
    assert visitor.ask("app.window.picture.size") == [3 * 844, 3 * 390]
    x, y = visitor.truck(2)
    visitor.touch([(x, y)], [(x + 20, y)], [(x + 60, y - 10)])
    assert visitor.truck(2) == pytest.approx([x + 60, y - 10], abs=2)
    visitor.touch([visitor.house(0)])
    assert visitor.ask(MOVES) == 2

    x, y = visitor.truck(2)  # a pinch that begins on a truck does not move it
    visitor.touch([(x, y)], [(x, y - 20)], *([(x, y - 20), (x + gap, y - 20)] for gap in (50, 100)))
    assert visitor.ask("app.scene.view.camera.zoom") == pytest.approx(2, rel=0.05)
    assert visitor.ask(MOVES) == 2

    visitor.tap("settings")
    x, y = visitor.place_of("muted")
    visitor.touch([(x, y)], [(x, y - 20)], [(x, y - 50)])
    assert visitor.ask("app.scene.scroll.offset") > 20
    assert not visitor.ask("ctx.preferences.settings.muted")


def test_a_field_takes_the_on_screen_keyboard_with_its_corrections(visit):
    visitor = visit(**PHONE)
    assert not visitor.page.evaluate(TYPING)
    visitor.key("Control+e")
    visitor.tap("houses.csv")
    assert visitor.page.evaluate(TYPING)
    keyboard = visitor.page.context.new_cdp_session(visitor.page)
    for guess in ("t", "tow", "twon"):
        caret = {"selectionStart": len(guess), "selectionEnd": len(guess)}
        keyboard.send("Input.imeSetComposition", {"text": guess, **caret})
    keyboard.send("Input.insertText", {"text": "town"})
    visitor.page.keyboard.type(" 2x")
    visitor.key("Backspace")
    assert "town 2" in visitor.texts
    visitor.tap("close")
    assert not visitor.page.evaluate(TYPING)


def test_the_browsers_zoom_enlarges_the_game_on_as_many_pixels(visit):
    visitor = visit()
    zoomed = {"width": 1024, "height": 576, "deviceScaleFactor": 1.25, "mobile": False}
    screen = visitor.page.context.new_cdp_session(visitor.page)
    screen.send("Emulation.setDeviceMetricsOverride", zoomed)
    visitor.until("seen['ui'].scale == 1.25", seconds=10)
    assert visitor.ask("app.window.picture.size") == [1280, 720]
    visitor.click(visitor.house(0))
    assert visitor.ask(MOVES) == 1


def test_sound_full_screen_a_new_size_and_rest(visit):
    visitor = visit(before=COUNT_SOUNDS)
    visitor.click(visitor.house(0))
    heard = "s => s.context.state === 'running' && s.buffer.getChannelData(0).some(v => v > 0.01)"
    visitor.page.wait_for_function(f"window.sounds?.filter({heard}).some(s => !s.loop)")
    visitor.page.wait_for_function(f"sounds.filter({heard}).some(s => s.loop)")

    visitor.key("F11")
    visitor.page.wait_for_function("document.fullscreenElement")
    visitor.page.evaluate("document.exitFullscreen()")
    visitor.until("not ctx.preferences.fullscreen")
    visitor.page.set_viewport_size({"width": 1000, "height": 640})
    visitor.until("seen['ui'].surface.size == (1000, 640)")

    visitor.key("F1")
    visitor.until("ctx.clock._next_frame == float('inf') and not ctx.jobs.busy")
    frames = visitor.ask("seen['frames']")
    visitor.page.wait_for_timeout(1500)
    assert visitor.ask("seen['frames']") == frames
