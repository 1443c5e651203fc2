"""Links, and files in and out."""

import io
import json

import numpy as np
from openpyxl import Workbook
from PIL import Image

from game.engine.tasks import finish
from game.files.homework.hand_in_file import as_file
from game.files.homework.pack_file import reading_pack
from game.files.load import load
from tests.support.classes import Class

ROWS = "name,x,y\nŁódź,0,0\nKraków,4,0\nGdańsk,0,3\nPoznań,9,9\n"
HOUSES = "len(app.scene.view.town) if hasattr(app.scene, 'view') else 0"
LEVEL = "getattr(app.scene, 'session', None) and app.scene.session.level.id"
# In a real drop, Chromium would number them itself.
DROP_NAMESAKES = """texts => {
  const dataTransfer = new DataTransfer();
  for (const text of texts) dataTransfer.items.add(new File([text], "homework.json"));
  dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def test_a_link_opens_a_level_a_code_a_data_set_or_a_pack_and_never_a_path(visit):
    visitor = visit("#Lake")
    visitor.until(f"({LEVEL}) == 'lake'")
    assert "#" not in visitor.page.url
    for link, words in (
        ("bays-easy-3", "BAYS-EASY-3"),
        ("iris", "Iris"),
        ("lecture", "1. Grayville"),
        ("first-homework", "Who is playing?"),
        ("/lib/python314.zip", "That link leads nowhere"),
    ):
        visitor.follow(link)
        visitor.sees(words)


def test_towns_open_by_chooser_drop_and_paste_and_the_last_one_comes_back(visit, tmp_path):
    (tmp_path / "polish.csv").write_bytes(ROWS.encode("cp1250"))
    book = Workbook()
    for row in [("x", "y"), *((at, at * at) for at in range(6))]:
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")

    visitor = visit()
    visitor.paste("x\ty\n1\t2\n3\t4\n5\t7\n8\t1\n9\t9")
    visitor.until(f"({HOUSES}) == 5")
    visitor.key("Control+o")
    visitor.choose(tmp_path / "polish.csv")
    visitor.sees("Kraków")
    visitor.drop(tmp_path / "book.xlsx")
    visitor.until(f"({HOUSES}) == 6")
    visitor.settle()
    visitor.reload()
    visitor.until(f"({HOUSES}) == 6")


def test_files_of_one_name_stay_apart_and_each_opens_again(visit, tmp_path):
    pupils = Class(finish(reading_pack("first-homework")).pack)
    for name, rows in (("Ada", ROWS), ("Bob", f"{ROWS}Opole,5,5\n")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "town.csv").write_text(rows, "utf-8")

    visitor = visit()
    hand_ins = [as_file(pupils.hand_in(name)).decode() for name in ("Ada", "Bob")]
    visitor.page.evaluate(DROP_NAMESAKES, hand_ins)
    visitor.until("hasattr(app.scene, 'book')")
    assert visitor.ask("sorted(s.name for s in app.scene.book.students)") == ["Ada", "Bob"]

    for name, houses in (("Ada", 4), ("Bob", 5), ("Ada", 4)):
        visitor.drop(tmp_path / name / "town.csv")
        visitor.until(f"({HOUSES}) == {houses}")
    visitor.settle()
    visitor.reload()
    visitor.until(f"({HOUSES}) == 4")
    visitor.key("Control+o")
    _, older = visitor.ask("[c.id for c in ctx.controls.all if c.id.startswith('recent.')]")
    visitor.press(older)
    visitor.until(f"({HOUSES}) == 5")


def test_what_is_too_large_or_no_town_is_refused_in_words(visit, tmp_path):
    houses = np.arange(200_002).reshape(-1, 2)
    np.savetxt(tmp_path / "city.csv", houses, "%d", ",", header="x,y", comments="")
    (tmp_path / "huge.csv").write_bytes(b"1,2\n" * 9_000_000)
    visitor = visit()
    visitor.drop(tmp_path / "huge.csv")
    visitor.sees("over the browser's limit of 32 MB")
    visitor.drop(tmp_path / "city.csv")
    visitor.sees("limit of 100,000")
    visitor.key("Escape")
    visitor.paste("file:///home/me/town.csv")
    visitor.sees("Drop the file itself")


def test_every_export_and_the_editors_town_arrive_as_downloads(visit, tmp_path):
    visitor, files = visit(), {}
    visitor.key("Control+e")
    for export in visitor.ask("[c.id for c in ctx.controls.all if '.' in c.id]"):
        visitor.press(export)
        name, files[export] = visitor.download()
        assert name == f"grayville-{export}"
        visitor.settle()
        visitor.key("Control+e")
    assert len(files["houses.csv"].splitlines()) == 16
    assert len(json.loads(files["plan.geojson"])["features"]) >= 18
    for picture in ("map.png", "result.png"):
        assert len(Image.open(io.BytesIO(files[picture])).getcolors(10**6)) > 200

    visitor.key("Escape")
    visitor.press("more")
    visitor.press("edit")
    visitor.until("type(app.scene).__name__ == 'EditorScene'")
    visitor.key("Control+s")
    visitor.until("control('file name') is not None")
    visitor.page.keyboard.type("../Città 2")
    name, data = visitor.download()
    assert name == "-Città 2.json"
    (tmp_path / name).write_bytes(data)
    assert len(load(tmp_path / name).level.town) == 15


FILL_STORAGE = """() => {
  for (let size = 1 << 22, key = 0; size; )
    try { localStorage.setItem(`other ${key++}`, "x".repeat(size)); } catch { size >>= 1; }
}"""


def test_a_full_storage_keeps_the_moves_and_the_draft_that_it_has(visit):
    visitor = visit()
    for house in range(3):
        visitor.click(visitor.house(house))
    visitor.ask("ctx.saves.save_draft(b'unsaved', '/1')")
    visitor.page.evaluate(FILL_STORAGE)
    visitor.reload()
    visitor.click(visitor.house(3))
    visitor.sees("no room")
    assert visitor.ask("ctx.saves.rename_draft('/1', '/2')") == "/1"
    visitor.reload()
    assert visitor.ask("len(ctx.go.scenes[-1].game.attempt.moves)") == 3
    assert visitor.ask("ctx.saves.drafts()") == ["/1"]
