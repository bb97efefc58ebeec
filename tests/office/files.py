"""Reading our Word and PowerPoint files back."""

import io
import re
import zipfile

from lxml import etree
from openxml_audit import OpenXmlValidator

from id3.writing.office.units import NAMESPACES

# In a slide's equation PowerPoint itself writes a:rPr where Word writes w:rPr. The validator knows only Word's way.
SLIDE_EQUATION = re.compile("(Unexpected element|Element) 'rPr'")


def parts(content, pattern):
    archive = zipfile.ZipFile(io.BytesIO(content))
    names = sorted(
        (name for name in archive.namelist() if re.fullmatch(pattern, name)),
        key=lambda name: (len(name), name),
    )
    return [etree.fromstring(archive.read(name)) for name in names]


def body(content):
    return parts(content, "word/document.xml")[0]


def slides(content):
    return parts(content, r"ppt/slides/slide\d+.xml")


def find(element, path):
    return element.xpath(path, namespaces=NAMESPACES)


def text(element):
    return "".join(element.itertext())


def faults(content, path):
    """Against the schemas and rules of the Open XML SDK."""
    path.write_bytes(content)
    errors = OpenXmlValidator(max_errors=0).validate(path).errors
    return [
        (each.part_uri, each.path, each.description)
        for each in errors
        if not (path.suffix == ".pptx" and "oMath" in each.path and SLIDE_EQUATION.match(each.description))
    ]
