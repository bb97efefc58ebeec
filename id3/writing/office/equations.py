"""A line of a formula as Office Math (ECMA-376, part 1, 22.1), which Word and PowerPoint can edit."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from id3.draw.tree import escape
from id3.explain.blocks import Index, Math, Name, Over, Stage, Sum
from id3.widths import shortened
from id3.writing.office.lines import INDENT, LONGEST_NAME

TOKEN = re.compile("log₂|[A-Z]\u0303|_{2,}|[A-Za-z_]+|[0-9.]+(?:e[+-][0-9]+)?|\\S")
SIGNS = ("=", "≈", "+", "−")
Token = str | Name | Over | Index | Sum


def tokens(part: Math) -> Iterator[Token]:
    match part:
        case str(text):
            yield from TOKEN.findall(text)
        case Name() | Over() | Index() | Sum():
            yield part
        case _:
            for each in part.terms if isinstance(part, Stage) else part:
                yield from tokens(each)


def closing(after: list[Token]) -> int | None:
    """Where the bracket that has just opened closes. A line may end before it does."""
    depth = 1
    for place, token in enumerate(after):
        if not (depth := depth + (token == "(") - (token == ")")):
            return place
    return None


@dataclass(frozen=True)
class Equations:
    look: Callable[[bool], str]  # The medium's own properties for a run, which is italic or not.

    def display(self, line: Math) -> str:
        left = '<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>'
        return f"<m:oMathPara>{left}<m:oMath>{self.of(line)}</m:oMath></m:oMathPara>"

    def of(self, part: Math) -> str:
        return self.row(list(tokens(part)))

    def row(self, rest: list[Token]) -> str:
        done: list[str] = []
        while rest:
            token, *rest = rest
            if token == "²":
                token = Index("2", raised=True)
            if isinstance(token, Index):
                done.append(self.indexed(done.pop(), token))
            elif isinstance(token, Sum):
                end = next((place for place, each in enumerate(rest) if each in ("=", "≈")), len(rest))
                done.append(self.summed(token.index, rest[:end]))
                rest = rest[end:]
            elif token == "(" and (close := closing(rest)) is not None:
                done.append(f"<m:d>{self.control('d')}<m:e>{self.row(rest[:close])}</m:e></m:d>")
                rest = rest[close + 1 :]
            else:
                done.append(self.atom(token))
        return "".join(done)

    def atom(self, token: str | Name | Over) -> str:
        match token:
            case Over(top, bottom):
                return f"<m:f>{self.control('f')}<m:num>{self.of(top)}</m:num><m:den>{self.of(bottom)}</m:den></m:f>"
            case Name(text):
                return self.run(text if token == INDENT else shortened(text, LONGEST_NAME), "<m:nor/>")
            case "log₂":
                return self.indexed(self.atom("log"), Index("2"))
            case _ if token.endswith("\u0303"):
                accent = self.control("acc", '<m:chr m:val="\u0303"/>')
                return f"<m:acc>{accent}<m:e>{self.atom(token[0])}</m:e></m:acc>"
            case _ if len(token) == 1 and token.isalpha():
                return self.run(token, italic=True)
        # As plain text, a lone bracket or bar is not taken for half of a pair.
        is_mathematics = token in (*SIGNS, "×", "÷", ",") or token[0].isdigit()
        return self.run(token, '<m:sty m:val="p"/>' if is_mathematics else "<m:nor/>")

    def indexed(self, base: str, index: Index) -> str:
        whole, part = ("sSup", "sup") if index.raised else ("sSub", "sub")
        inside = f"{self.control(whole)}<m:e>{base}</m:e><m:{part}>{self.of(index.math)}</m:{part}>"
        return f"<m:{whole}>{inside}</m:{whole}>"

    def summed(self, index: str, term: list[Token]) -> str:
        sign = self.control("nary", '<m:chr m:val="∑"/><m:limLoc m:val="undOvr"/><m:supHide m:val="1"/>')
        return f"<m:nary>{sign}<m:sub>{self.of(index)}</m:sub><m:sup/><m:e>{self.row(term)}</m:e></m:nary>"

    def control(self, element: str, settings: str = "") -> str:
        return f"<m:{element}Pr>{settings}<m:ctrlPr>{self.look(False)}</m:ctrlPr></m:{element}Pr>"

    def run(self, text: str, style: str = "", italic: bool = False) -> str:
        properties = f"<m:rPr>{style}</m:rPr>" if style else ""
        return f'<m:r>{properties}{self.look(italic)}<m:t xml:space="preserve">{escape(text)}</m:t></m:r>'
