"""The Practice page: build the tree yourself, or have your own program's tree checked."""

from pages.practice.building import build
from pages.practice.checker import check
from pages.shared.desk import my_desk
from pages.shared.widgets import refusals_shown, row, tabs

desk = my_desk()

bar = row(vertical_alignment="center")
with bar:
    part = tabs("practice_tab", "tutor", ("build", "check"))
with refusals_shown():
    (build if part == "build" else check)(desk, bar)
