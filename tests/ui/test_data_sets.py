"""Classes, pairs of columns and all columns, in the window."""

from sklearn.metrics import adjusted_rand_score

from tests.ui.test_screens import faint_text, faults_at_every_size

INDEX = "Adjusted Rand index"


def index_of(player, plan):
    return f"{adjusted_rand_score(player.game.level.town.classes.codes, plan.assignment):.3f}"


def test_the_cross_table_follows_the_plan_the_run_and_the_elbow(play):
    player = play("iris", size=(960, 600))
    assert player.sees("Fisher")
    assert player.figure(INDEX) == index_of(player, player.plan)
    player.key("c", "end")
    assert player.figure(INDEX) == index_of(player, player.scene.playback.plan) == "0.886"
    at = player.texts.index("virginica")
    assert sorted(player.texts[at + 1 : at + 4]) == ["0", "4", "46"]
    player.frame(30)
    assert not list(faint_text(player))
    assert not faults_at_every_size(player, [(960, 600), (1024, 768)])


def test_shape_is_the_class_and_colour_the_truck(play, tmp_path, monkeypatch):
    (tmp_path / "t.csv").write_text("x,y,class\n0,0,a\n1,0,b\n0,1,a\n9,9,b\n9,8,a\n8,9,\n")
    player, drawn = play(tmp_path / "t.csv", trucks=2, label="class"), {}

    def scatter(_, kinds, which, centers):
        for kind, center in zip(which, centers.tolist(), strict=True):
            drawn[tuple(center)] = kinds[kind][0]

    monkeypatch.setattr(type(player.ui), "scatter", scatter)
    player.frame()
    view = player.scene.view
    dots = [drawn[tuple(spot)] for spot in view.camera.to_screen(view.town.houses).tolist()]
    assert [dot.emblem for dot in dots] == [*["circle", "triangle"] * 2, "circle", "bars"]
    assert [dot.color == dots[0].color for dot in dots] == [True] * 3 + [False] * 3
    assert player.sees("1 house with no class")


def test_stepping_through_the_pairs_keeps_the_number_of_trucks(play):
    player, seen = play("iris", trucks=2), set()
    for _ in range(6):
        player.key("p")
        seen.add(player.game.level.town.axes)
    assert len(seen) == 6
    assert player.sees("Pair 6 of 6")
    player.press("all columns")
    assert player.sees("which keep 96% of the variance")
    assert len(player.plan.trucks) == 2
    assert not faults_at_every_size(player, [(960, 600)])
    player.quit()
    assert play().sees("which keep 96% of the variance")


def test_a_table_that_has_to_ask_offers_all_columns_and_a_street(play, tmp_path):
    (tmp_path / "wide.csv").write_text("alpha,beta,gamma\n1,2,3\n4,5,7\n9,1,1\n2,2,8\n")
    player = play()
    player.drop(tmp_path / "wide.csv")
    player.press("all columns")
    assert player.game.level.town.components.columns == ("alpha", "beta", "gamma")
    player.key("o", "c")
    player.press("column2.x")
    assert player.sees("Open as a street")
    player.key("return")
    assert player.game.level.town.houses.tolist() == [[2, 0], [5, 0], [1, 0], [2, 0]]
    assert "beta" in player.texts
    assert "y" not in player.texts
