"""The Practice page: build the tree yourself, or have your own program's tree checked."""

from id3.errors import InputError
from pages.practice.building import build
from pages.practice.checker import check
from pages.shared.desk import my_desk
from pages.shared.widgets import refuse, row, tabs

desk = my_desk()

bar = row(vertical_alignment="center")
with bar:
    part = tabs("practice_tab", "tutor", ("build", "check"))
try:
    (build if part == "build" else check)(desk, bar)
except InputError as refusal:
    refuse(refusal)
