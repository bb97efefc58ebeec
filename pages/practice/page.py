"""The Practice page: build the tree yourself, have your own program's tree checked, or take the lab."""

from pages.practice.building import build
from pages.practice.checker import check
from pages.practice.lab import lab
from pages.shared.desk import my_desk
from pages.shared.widgets import refusals_shown, row, tabs

desk = my_desk()

bar = row(vertical_alignment="center")
with bar:
    part = tabs("practice_tab", "tutor", ("build", "check", "lab"))
with refusals_shown():
    {"build": build, "check": check, "lab": lab}[part](desk, bar)
