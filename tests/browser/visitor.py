"""Plays the built site in a real browser: by its mouse, keys and fingers, reading what is drawn."""

import json
import shutil
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from game.rules.moves import Drag

PATIENCE = 60  # seconds; only a failure waits this long
_QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking")
# Runs in the page's Python. It only looks.
_EYES = """
import json
import numpy as np

app, ctx, seen = game.app, game.app.ctx, {"frames": 0}

def draw(draw=app.draw):
    seen.update(ui=draw(), frames=seen["frames"] + 1)
    return seen["ui"]

app.draw = draw
ctx.clock.wake()

def texts():
    lettering = seen["ui"].lettering if "ui" in seen else ()
    return [letters.text for letters in lettering if letters.rect.colliderect(letters.clip)]

def on_page(point):
    return [value * app.scale / app.window.density for value in point]

def control(id):
    return next((c for c in ctx.controls.all if c.id == id and c.enabled), None)

def import_everything():
    import game, importlib, pkgutil
    names = [module.name for module in pkgutil.walk_packages(game.__path__, "game.")]
    return len([*map(importlib.import_module, names)])
"""


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    """On this machine only. Yields the address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    assert program, "These checks need Chromium or Chrome on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)


class Visitor:
    def __init__(self, context, address):
        self.page, self.errors = context.new_page(), []
        self.page.set_default_timeout(1000 * PATIENCE)
        self.page.on("pageerror", self.errors.append)
        self.page.goto(address)
        self._look()

    def reload(self):
        self.page.reload()
        self._look()

    def follow(self, link):
        """As from the address bar, with the page already open."""
        self.page.evaluate("link => location.hash = link", link)
        self.page.wait_for_function("!location.hash")
        self.frame()
        self.until("not ctx.jobs.busy")

    def clear_cache(self):
        self.page.context.new_cdp_session(self.page).send("Network.clearBrowserCache")

    def _look(self):
        self.page.wait_for_function("globalThis.grayville || !trouble.hidden")
        self._check()
        self.page.evaluate("grayville.python.globals.set('game', grayville.game)")
        self.run(_EYES)
        self.until("seen['frames']")

    def _check(self):
        assert self.page.evaluate("trouble.hidden"), self.page.text_content("#details")
        assert not self.errors

    def run(self, code):
        return self.page.evaluate("code => grayville.python.runPython(code)", code)

    def ask(self, expression):
        return json.loads(self.run(f"json.dumps({expression}, default=float)"))

    def until(self, expression, seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        while not (answer := self.ask(expression)):
            self._check()
            assert time.monotonic() < deadline, f"{expression} never came: {self.texts}"
            self.page.wait_for_timeout(30)
        return answer

    def frame(self):
        """After it, the game has taken every event so far."""
        self.page.evaluate(
            "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))"
        )
        self._check()

    def settle(self):
        self.frame()
        self.until("not ctx.jobs.busy and not ctx.clock.due")

    @property
    def screen(self):
        return self.ask("type(app.scene).__name__")

    @property
    def texts(self):
        return self.ask("texts()")

    def sees(self, words):
        """Waits for them."""
        return self.until(f"any({words!r} in text for text in texts())")

    def place_of(self, id):
        return self.until(f"control({id!r}) and on_page(control({id!r}).visible.center)")

    def spot(self, x, y):
        return self.ask(f"on_page(app.scene.view.camera.spot(np.array([{x}, {y}])))")

    def house(self, house):
        return self.ask(f"on_page(app.scene.view.house_spot({house}))")

    def truck(self, truck):
        return self.ask(f"on_page(app.scene.view.trucks.center({truck}))")

    def click(self, place):
        self.page.mouse.click(*place)
        self.frame()

    def press(self, id):
        self.click(self.place_of(id))

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=4)
        mouse.up()
        self.frame()

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.frame()

    def solve(self, level):
        """With the mouse, if its solution only drags and reassigns."""
        for move in level.solution:
            if isinstance(move, Drag):
                self.drag(self.truck(move.truck), self.spot(move.x, move.y))
                continue
            for house in move.houses:  # each click passes it to the next truck
                owner = self.ask(f"app.scene.session.game.position.plan.assignment[{house}]")
                for _ in range(int(move.truck - owner) % len(level.truck_names)):
                    self.click(self.house(house))

    def choose(self, *paths):
        """In the browser's file chooser, from the game's picker."""
        with self.page.expect_file_chooser() as chooser:
            self.press("accept")
        chooser.value.set_files(paths)

    def drop(self, *paths):
        mouse = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [*map(str, paths)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            mouse.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": data})

    def paste(self, text):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.key("Control+v")

    def download(self):
        """From the game's picker. Gives the file's name and its bytes."""
        with self.page.expect_download() as arriving:
            self.press("accept")
        return arriving.value.suggested_filename, arriving.value.path().read_bytes()

    def touch(self, *moments):
        """Each moment has the place of every finger. They all lift after the last."""
        screen = self.page.context.new_cdp_session(self.page)
        began = time.time()  # they are stamped, or a slow machine would turn a tap into a long rest
        for at, fingers in enumerate([*moments, []]):
            kind = "touchEnd" if not fingers else "touchMove" if at else "touchStart"
            points = [{"id": id, "x": x, "y": y} for id, (x, y) in enumerate(fingers)]
            event = {"type": kind, "touchPoints": points, "timestamp": began + at / 50}
            screen.send("Input.dispatchTouchEvent", event)
        self.frame()

    def tap(self, id):
        self.touch([self.place_of(id)])
