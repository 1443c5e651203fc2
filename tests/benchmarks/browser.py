"""The site in Chromium beside the desktop's window: `python -m tests.benchmarks.browser SITE`.

Times are the main thread's own, from Chromium's trace, so other programs hardly disturb them.
"""

import json
import math
import os
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from game.files.campaign import level_ids
from tests.benchmarks import frames
from tests.browser.visitor import Visitor, chromium, serving
from tests.support.player import Player

LARGEST = 100_000  # houses
FRAMES = 30
PATH = [(80 * math.sin(at / 9), 80 - 80 * math.cos(at / 9)) for at in range(1, FRAMES + 1)]
GRIP = "app.scene.view.trucks.center(0) if len(app.scene.view.trucks.boxes()) else (400, 300)"
# One event for each frame, as from a hand.
MOVE = """async ([path, wheel]) => {
  for (const [clientX, clientY] of path) {
    const about = { clientX, clientY, buttons: 1, deltaY: -30, pointerType: "mouse" };
    const event = wheel ? new WheelEvent("wheel", about) : new PointerEvent("pointermove", about);
    document.getElementById("screen").dispatchEvent(event);
    await new Promise(requestAnimationFrame);
  }
}"""


@contextmanager
def tasks_of(visitor):
    """Yields a list, which afterwards has the milliseconds of each task of the page's thread."""
    browser, tasks = visitor.page.context.browser, []
    browser.start_tracing(page=visitor.page, categories=["disabled-by-default-devtools.timeline"])
    yield tasks
    events = json.loads(browser.stop_tracing())["traceEvents"]
    threads = {(e["pid"], e["tid"]) for e in events if e["args"].get("name") == "CrRendererMain"}
    ours = (e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) in threads)
    tasks += sorted(event.get("tdur", 0) / 1000 for event in ours)


def in_the_browser(visitor):
    """The median frame of a drag, and of a zoom."""
    x, y = visitor.ask(f"on_page({GRIP})")
    mouse, medians = visitor.page.mouse, []
    mouse.move(x, y)
    mouse.down()
    for wheel in (False, True):
        with tasks_of(visitor) as tasks:
            visitor.page.evaluate(MOVE, [[(x + dx, y + dy) for dx, dy in PATH], wheel])
        mouse.up()
        medians.append(np.median(tasks[-FRAMES:]))
    return medians


def on_the_desktop(player):
    def median(act):
        moments = [time.thread_time()]
        for dx, dy in PATH:
            act((x + dx, y + dy))
            player.frame()
            moments.append(time.thread_time())
        return 1000 * np.median(np.diff(moments))

    x, y = eval(GRIP, {"app": player.app})
    player.down((x, y))
    drag = median(lambda point: player.move(point, held=True))
    player.up((x, y))
    zoom = median(lambda _: player.send(frames.pygame.MOUSEWHEEL, precise_x=0, precise_y=0.3))
    player.quit()
    return drag, zoom


def print_frames(visitor, levels):
    rows = []
    for level in levels:
        visitor.follow(level)
        rows.append([in_the_browser(visitor), on_the_desktop(Player(level))])
    print("| Campaign frames | Browser | Desktop | Ratio | Highest ratio |\n|---|---|---|---|---|")
    for name, (ours, desktop) in zip(("Drag", "Zoom"), np.transpose(rows), strict=True):
        ratios = ours / desktop
        print(
            f"| {name} | {np.median(ours):.1f} ms | {np.median(desktop):.1f} ms "
            f"| {np.median(ratios):.1f} | {ratios.max():.1f}, {levels[ratios.argmax()]} |"
        )


def doings(visitor, levels, folder):
    """Each is named once it is done."""

    def wait():
        visitor.until("not ctx.jobs.busy", seconds=600)

    def press(*keys):
        for key in keys:
            visitor.key(key)
            wait()

    for level in levels:
        visitor.follow(level)
    yield "opening each level"
    visitor.press("levels")
    press("Tab")
    yield "opening the journey"
    visitor.follow("first-homework")
    visitor.page.keyboard.type("Ada")
    press("Enter")
    yield "dealing a pack"
    for kind in ("bays", "duel"):
        visitor.follow(f"{kind}-hard-1")
    yield "making hard puzzles"
    for houses in (LARGEST // 5, LARGEST):
        visitor.drop(frames.write_town(folder, "blobs", houses))
        visitor.until(f"hasattr(app.scene, 'view') and len(app.scene.view.town) == {houses}")
        press("Tab")
        yield f"opening {houses:,} houses, and the search for stars"
        x, y = visitor.truck(0)
        visitor.drag((x, y), (x + 60, y + 40))
        press("c", "End", "Escape")
        yield f"a drag and the consultant, {houses:,} houses"
        press("o", "k", "Escape")
        yield f"the elbow, {houses:,} houses"
        press("Control+e")
        for export in visitor.ask("[c.id for c in ctx.controls.all if '.' in c.id]"):
            visitor.press(export)
            visitor.download()
            wait()
            yield f"exporting {export}, {houses:,} houses"
            press("Control+e")
        press("Escape", "o", "e")
        yield f"opening the editor, {houses:,} houses"
        for tool in "2345":  # spray, move, erase and set orders
            press(tool)
            x, y = visitor.truck(0)
            visitor.drag((x, y), (x + 60, y + 40))
        press("Control+z")
        visitor.page.wait_for_timeout(1000)  # for the draft to be kept safe
        wait()
        yield f"strokes in the editor, {houses:,} houses"
        press("Control+s")
        visitor.download()
        wait()
        press("Escape")
        yield f"saving the editor's town, {houses:,} houses"


def print_stalls(visitor, levels, folder):
    print("| Longest task while | ms |\n|---|---|")
    work = doings(visitor, levels, folder)
    while True:
        with tasks_of(visitor) as tasks:
            what = next(work, None)
        if what is None:
            return
        print(f"| {what.capitalize()} | {tasks[-1]:.0f} |", flush=True)


def report(site, *levels):
    frames.as_the_game_does()
    levels = levels or level_ids()
    with tempfile.TemporaryDirectory() as folder, serving(site) as address, chromium() as browser:
        os.environ["GRAYVILLE_HOME"] = folder
        visitor = Visitor(browser.new_context(), address + "#grayville")
        with tasks_of(visitor) as tasks:
            visitor.reload()
        print(f"Starting takes {sum(tasks) / 1000:.1f} s of the page's thread.\n")
        print_stalls(visitor, levels, Path(folder))
        print()
        print_frames(visitor, levels)


if __name__ == "__main__":
    report(*sys.argv[1:])
