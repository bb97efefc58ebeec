"""An empty Word document in our styles, which a teacher can change in one place."""

from datetime import UTC, datetime
from typing import Any

from id3.writing.office.units import FADED, declared, rgb

PAGE, MARGIN = (595.3, 841.9), 56.7  # A4, and 2 cm.
WIDTH, HEIGHT = (side - 2 * MARGIN for side in PAGE)
SIZE = 10.5  # 五号
# Each style's size, the space before and after it, and its Latin and Chinese faces.
BODY, HEAD = ("Times New Roman", "宋体"), ("Arial", "黑体")
STYLES = {
    "Normal": (SIZE, 3, 3, BODY),
    "Heading 1": (16, 0, 8, HEAD),
    "Heading 2": (12, 10, 3, HEAD),
    "Heading 3": (SIZE, 6, 2, HEAD),
    "Remark": (9, 1, 2, BODY),
    "Equation": (SIZE, 1, 2, BODY),
    "Item": (SIZE, 1, 1, BODY),
    "Code": (9, 0, 0, ("Consolas", "宋体")),
    "Cell": (SIZE - 1, 1, 1, BODY),
    "Figure": (SIZE, 3, 3, BODY),
    "Label": (SIZE, 0, 0, BODY),
}


def blank_document(title: str) -> Any:
    import docx  # Only needed here.
    from docx.oxml import parse_xml
    from docx.shared import Pt

    document: Any = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = map(Pt, PAGE)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(MARGIN)
    add_styles(document)
    footer = page.footer.paragraphs[0]
    footer.style = "Figure"
    number = '<w:fldSimple {} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
    page.footer.part.element[0].append(parse_xml(number.format(declared("w"))))
    # python-docx's template is marked as one of Word 2010, and its zoom lacks the percentage that the spec needs.
    settings = document.settings.element
    settings.remove(settings.xpath("w:zoom")[0])
    (mode,) = settings.xpath('//w:compatSetting[@w:name="compatibilityMode"]')
    mode.set(f"{{{settings.nsmap['w']}}}val", "15")
    # It also has a second copy of the styles, for Word 2010, which would now differ from the first.
    drop(document.part, "stylesWithEffects")
    describe(document.core_properties, title)
    return document


def drop(part: Any, kind: str) -> None:
    for name in [name for name, link in part.rels.items() if link.reltype.endswith(kind)]:
        part.drop_rel(name)


def add_styles(document: Any) -> None:
    from docx.enum.style import WD_STYLE_TYPE
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.oxml.ns import qn
    from docx.shared import Pt, RGBColor

    styles = document.styles
    for name, (size, before, after, (latin, chinese)) in STYLES.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = None if name == "Normal" else styles["Normal"]
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.line_spacing = Pt(before), Pt(after), 1
        style.font.size, style.font.color.rgb = (
            Pt(size),
            RGBColor.from_string(rgb(FADED) if name == "Remark" else "000000"),
        )
        faces = style.element.get_or_add_rPr().get_or_add_rFonts()
        faces.attrib.clear()
        faces.attrib.update({qn("w:ascii"): latin, qn("w:hAnsi"): latin, qn("w:eastAsia"): chinese})
    for name in ("Heading 1", "Cell", "Figure", "Label"):
        styles[name].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    styles["Equation"].paragraph_format.left_indent = Pt(1.5 * SIZE)
    item = styles["Item"].paragraph_format
    item.left_indent, item.first_line_indent = Pt(22), Pt(-22)
    for each in (
        *styles.element.xpath("w:docDefaults//w:lang"),
        *document.settings.element.xpath("w:themeFontLang"),
    ):
        each.set(qn("w:eastAsia"), "zh-CN")


def describe(properties: Any, title: str) -> None:
    """The libraries' templates name their own authors."""
    properties.title = "".join(filter(str.isprintable, title))[:255]
    properties.author = properties.last_modified_by = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
