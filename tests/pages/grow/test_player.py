from pages.grow.player import Player
from pages.shared.desk import Desk


def test_a_press_beats_the_stale_slider_that_comes_with_it():
    desk, player = Desk("en"), Player()
    desk.step = 5
    player.slid = 4
    player.go(6)
    player.move(desk, last=28)
    assert desk.step == 6


def test_steps_stay_within_the_run():
    desk, player = Desk("en"), Player(playing=True)
    desk.step = 40
    player.move(desk, last=28)
    assert (desk.step, player.playing) == (28, False)
    player.go(-1)
    player.move(desk, last=28)
    assert desk.step == 0
