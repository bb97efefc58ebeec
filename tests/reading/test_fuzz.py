"""Whatever the input, the reader gives a table or a refusal that can be shown."""

import random

from id3.errors import InputError
from id3.messages import LANGUAGES
from id3.reading.reader import check_training, read

SEEDS = (
    "Title\n\nID,天气,x,类别\n1,晴,0.5,是\n2,雨,1.5,否\n3,晴,?,是\n合计,,2,\n",
    'label;"B";y\n1,5;"u;v";yes\n1,234;v;no\n',
    "A   B\t\ty\np   u v\tyes\nq   v\t\tno\n",
    "| A | y |\n|---|---|\n| p | yes |\n| q | no |\n",
    "@relation r\n@attribute A {p,'q r'}\n@attribute x real\n@attribute y {a,b}\n@data\np,1,a\n'q r',2,b\n",
    "def make():\n  rows = [['p', 1, 'a'],  # one\n  ('q', -2.5, 'b')]\n  labels = ['A', 'x']\n",
    "d = pd.DataFrame({'A': ['p', None], 'y': [1, 0]})\ne = [{'A': 'p'}, {'y': 1}]\n",
    "   A  x y z\n0  p   NaN\n1  q    7%\n\n[2 rows x 2 columns]\n",
    "y\tA\tx\nd\td\tc\nclass\t\tmeta\na\tp\t1\nb\tq\tNA\n",
    "\\begin{tabular}{ll}\nA & y \\\\ \\hline\np & a \\\\\nq & b\n\\end{tabular}\n",
)
PIECES = (*",;，\t |\n\r\"'#%?-=\\{}[]()&0\x00\ufeff\u3000", "\n\n", ",,,", "备注", "'=", "Total", "1e999")


def damaged(chance):
    text = chance.choice(SEEDS)
    for _ in range(chance.randint(1, 8)):
        place = chance.randint(0, len(text))
        text = text[:place] + chance.choice(PIECES) + text[place + chance.choice((0, 0, 1, 5, 40)) :]
    content = text.encode(chance.choice(("utf-8", "utf-8", "gb18030", "utf-16")))
    return content if chance.random() < 0.9 else content[: chance.randint(0, 60)] + chance.randbytes(3)


def outcome(content, **options):
    try:
        found = read(content, **options)
        assert all(note.text(language) for note in found.notes for language in LANGUAGES)
        assert len(found.lines) == len(found.table)
        check_training(found)
    except InputError as refusal:
        assert all(refusal.text(language) for language in LANGUAGES)
        return refusal.key
    return "table"


def test_damaged_text():
    chance = random.Random(1)
    outcomes = {
        outcome(damaged(chance), header=chance.choice((None, None, True, False)), keep_skipped=turn % 4 == 0)
        for turn in range(1200)
    }
    assert {"table", "reading.ragged", "reading.open_quote"} <= outcomes
