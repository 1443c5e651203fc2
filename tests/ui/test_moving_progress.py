def test_progress_is_carried_to_another_computer_from_the_settings(play, tmp_path, monkeypatch):
    def choose(player, button):
        player.key("f2")
        player.press(button)
        player.type(str(tmp_path / "mine.json"))
        player.key("return")

    first = play("grayville")
    first.drag_truck(0, 10, 18)
    choose(first, "save progress")
    monkeypatch.setenv("GRAYVILLE_HOME", str(tmp_path / "elsewhere"))
    second = play("grayville")
    choose(second, "load progress")
    assert second.sees("Added to your progress")
    assert second.game.attempt.moves == first.game.attempt.moves
    assert second.figure("Your best") == first.figure("Your best") != "–"
    second.drop(tmp_path / "mine.json")
    assert second.sees("You have all of that progress already")
