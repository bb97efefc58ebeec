"""Set every sample's Word and PowerPoint files with LibreOffice: python -m tests.office.render FOLDER [SAMPLE ...]

It needs LibreOffice and poppler's pdftotext. It leaves the PDFs to be looked at, and lists any text that leaves
its page or lies on other text.
"""

import html
import re
import subprocess
import sys
from itertools import combinations, product
from pathlib import Path

from id3.engine.grow import grow_table
from id3.explain.words import Words
from id3.export.formats import OFFICE
from id3.samples import sample_lesson, samples

WORD = re.compile(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>')
MARGINS = {"docx": 52, "pptx": 16}  # A little less than ours.


def faults(pdf, margin):
    text = subprocess.run(["pdftotext", "-bbox", pdf, "-"], capture_output=True, text=True, check=True).stdout
    for number, page in enumerate(text.split("<page ")[1:], 1):
        width, height = map(float, re.match('width="(.*?)" height="(.*?)"', page).groups())
        words = [(*map(float, box), html.unescape(word)) for *box, word in WORD.findall(page)]
        for left, _, right, foot, word in words:
            if left < margin or right > width - margin or foot > height:
                yield f"page {number}: “{word}” is outside"
        # The parts of an equation overlap by design, and are short.
        for one, other in combinations([each for each in words if len(each[4]) > 3], 2):
            across, down = (min(one[n + 2], other[n + 2]) - max(one[n], other[n]) for n in (0, 1))
            if across > 6 and down > 0.6 * min(each[3] - each[1] for each in (one, other)):
                yield f"page {number}: “{one[4]}” lies on “{other[4]}”"


def main(folder, names):
    folder.mkdir(parents=True, exist_ok=True)
    for (turn, name), kind in product(enumerate(names), OFFICE):
        for other, length in enumerate(OFFICE[kind].lengths):
            language = ("zh", "en")[(turn + other) % 2]
            lesson = sample_lesson(name, language)
            content = OFFICE[kind].content(
                grow_table(lesson.table, lesson.options), Words.of(lesson, language), length
            )
            (file := folder / f"{name}-{kind}-{length}-{language}.{kind}").write_bytes(content)
            command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
            subprocess.run(
                [*command, "--convert-to", "pdf", "--outdir", folder, file], capture_output=True, check=True
            )
            print(
                file.name,
                *list(faults(file.with_suffix(".pdf"), MARGINS[kind]))[:5] or ["is clean"],
                sep="; ",
                flush=True,
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:] or samples())
