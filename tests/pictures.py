"""Take the manual's pictures from the running app: python -m tests.pictures

It needs Chromium, LibreOffice and poppler's pdftoppm.
"""

import io
import subprocess
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

import id3
from id3.explain.words import Words
from id3.tutor.homework.assignment import load_assignment
from id3.tutor.homework.line import head_of
from tests.browser.hall import Hall
from tests.browser.learner import LAPTOP, PHONE, Learner
from tests.lab.programs import BUGS, function_of
from tests.serving import ROOT, Server, launch
from tests.tutor.by_hand import worked

FOLDER = ROOT / "docs" / "images"
HEIGHT, GAP = 560, 10


def shot(screen, **settings):
    screen.page.wait_for_timeout(600)
    return Image.open(io.BytesIO(screen.page.screenshot(**settings))).convert("RGB")


class Photographer:
    def __init__(self, browser, server, language, scratch):
        self.browser, self.server, self.language, self.scratch = browser, server, language, scratch
        self.words = Words(language)

    def open(self, url, viewport=LAPTOP):
        page = self.browser.new_context(locale=self.language, viewport=viewport).new_page()
        page.goto(url)
        return Learner(page)

    def visit(self, path=""):
        (learner := self.open(self.server.url + path)).settle()
        return learner

    def save(self, name, *pictures):
        """Side by side, in few colours."""
        pictures = [
            each.resize((each.width * HEIGHT // each.height, HEIGHT), Image.LANCZOS) for each in pictures
        ]
        whole, left = (
            Image.new("RGB", (sum(each.width + GAP for each in pictures) + GAP, HEIGHT + 2 * GAP), "#d9dce3"),
            GAP,
        )
        for each in pictures:
            whole.paste(each, (left, GAP))
            left += each.width + GAP
        whole.quantize(64, Image.FASTOCTREE).save(FOLDER / f"{name}-{self.language}.png", optimize=True)

    def first_page(self, name, content, page=1):
        (path := self.scratch / name).write_bytes(content)
        profile = f"-env:UserInstallation={(self.scratch / 'profile').as_uri()}"
        subprocess.run(
            ["soffice", profile, "--convert-to", "pdf", "--outdir", self.scratch, path],
            capture_output=True,
            check=True,
        )
        command = ["pdftoppm", "-png", "-r", "80", "-f", str(page), "-l", str(page), path.with_suffix(".pdf")]
        return Image.open(io.BytesIO(subprocess.check_output(command))).convert("RGB")

    def stage(self):
        learner, frames = self.visit(), []
        for step in (1, 2, 3, 4, 6, 7, 8, 12, 13, 19, 29):
            learner('[name="step"]').fill(str(step))
            frames.append(shot(learner).resize((1024, 576), Image.LANCZOS).quantize(64, Image.FASTOCTREE))
        frames[0].save(
            FOLDER / f"steps-{self.language}.gif",
            save_all=True,
            append_images=frames[1:],
            duration=1700,
            loop=0,
        )

    def live_class(self):
        with Hall(self.browser) as hall:
            lecturer = hall.start(self.visit())
            lecturer('[name="step"]').fill("4")
            phones = [hall.phone() for _ in range(7)]
            hall.ask(self.words("steps.gain"))
            for phone, text in zip(phones, ["0.454"] * 2 + ["0.655"] * 4 + ["0.345"], strict=True):
                hall.answer(phone, text)
            lecturer.press("project")
            asked = shot(phones[0])
            hall.press("PageDown", 2)
            self.save("class", shot(lecturer), asked, shot(phones[0]))

    def data_and_practice(self):
        self.save("data", shot(self.visit("data")))
        learner = self.visit("practice")
        learner.click(self.words("tutor.split"))
        learner.type("answer", "0.693")
        self.save("practice", shot(learner))
        learner.click(self.words("tutor.tab_check"))
        tree = {
            "zh": "{'是否帅': {'帅': '不嫁', '不帅': '嫁'}}",
            "en": "{'Looks': {'handsome': 'no', 'plain': 'yes'}}",
        }
        learner.widget("nested").locator("textarea").fill(tree[self.language])
        learner.press("check_tree")
        self.save("check", shot(learner))

    def lab(self):
        screen = self.open("about:blank", {"width": 900, "height": 700})
        shown = id3.check_program(function_of(BUGS["shared_names"][2]), self.language)._repr_html_()
        screen.page.set_content(f'<body style="font-family:sans-serif">{shown}')
        self.save("lab", shot(screen))

    def office(self):
        teacher = self.visit("export")
        slide = self.first_page("a.pptx", teacher.download("download_pptx"), 4)
        teacher.click(self.words("export.length_docx_short"))
        self.save("slides", slide, self.first_page("b.docx", teacher.download("download_docx")))

    def homework(self):
        teacher = self.visit("homework")
        teacher.paste_roster(self.words("homework.roster_example"))
        teacher.press("make")
        made = load_assignment(teacher.download("download_homework"))
        (posted := self.scratch / "posted.html").write_bytes(teacher.download("download_class"))
        (student := self.open(posted.as_uri(), PHONE))("#finder input").fill("20270001")
        student("#finder button").click()
        lines = (
            head_of(each) + ";".join(worked(made, each, mistake="ln").values()) + "#" for each in made.papers
        )
        teacher.click(self.words("homework.tab_mark"))
        teacher.upload("upload_answers", "a.txt", "\n".join(lines).encode())
        feedback = zipfile.ZipFile(io.BytesIO(teacher.download("download_feedback"))).extract(
            "20270001.html", self.scratch
        )
        self.save("homework", shot(student), shot(teacher), shot(self.open(Path(feedback).as_uri(), PHONE)))
        teacher.click(self.words("homework.tab_exam"))
        exam = zipfile.ZipFile(io.BytesIO(teacher.download("download_exam")))
        self.save("exam", *(self.first_page("c.docx", exam.read(name)) for name in exam.namelist()[:3]))


if __name__ == "__main__":
    with Server() as server, sync_playwright() as playwright, TemporaryDirectory() as scratch:
        for language in ("zh", "en"):
            taking = Photographer(launch(playwright), server, language, Path(scratch))
            for take in (
                taking.stage,
                taking.live_class,
                taking.data_and_practice,
                taking.lab,
                taking.office,
                taking.homework,
            ):
                take()
