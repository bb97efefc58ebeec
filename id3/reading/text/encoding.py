"""Which encoding a text file is in: one call to chardet, among the candidates that suit the user."""

import codecs
import re
from itertools import islice

from id3 import limits
from id3.errors import InputError
from id3.messages import message

ENCODINGS = ("utf-8", "gb18030", "big5", "utf-16", "cp1252", "cp1250", "cp1251", "cp932", "cp949")
KIN = {"gbk": "gb18030", "gb2312": "gb18030", "utf-8-sig": "utf-8"}
CHINESE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030")
# GBK's punctuation and 3,755 commonest characters. Between two letters, such bytes are more likely "ÇÃ".
EVERYDAY = rb"[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]"
NOT_ASCII = re.compile(
    rb"(?=[\x80-\xff])(?:((?<![A-Za-z])%b|%b(?![A-Za-z]))|..?)" % (EVERYDAY, EVERYDAY), re.S
)
SAMPLE_CHARACTERS = 2000


def guess_encoding(content: bytes, language: str) -> str:
    import chardet

    # All of the file is examined, as it may be plain ASCII up to its last line.
    encoding = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=limits.FILE_BYTES,
        prefer_superset=True,
        include_encodings=CHINESE if could_be_chinese(content, language) else None,
        no_match_encoding="gb18030",
    )["encoding"]
    if encoding is None:
        raise InputError("reading.not_text")
    return encoding


def roughly_decoded(content: bytes) -> str:
    """For what students hand in, where one bad byte must not lose the rest."""
    return content.decode(usual_name(guess_encoding(content, "zh")), errors="replace").lstrip("\ufeff")


def could_be_chinese(content: bytes, language: str) -> bool:
    """A few Chinese characters are too little for chardet to tell from Polish, so it is offered no Polish.

    For a user of Chinese, a smaller share of everyday characters will do.
    """
    found = () if content.isascii() else islice(NOT_ASCII.finditer(content), SAMPLE_CHARACTERS)
    everyday = [bool(match[1]) for match in found]
    return any(everyday) and sum(everyday) / len(everyday) >= (0.5 if language == "zh" else 0.75)


def usual_name(encoding: str) -> str:
    """The name that `ENCODINGS` has for it, or else Python's.

    >>> usual_name("GBK"), usual_name("Windows-1252"), usual_name("KOI8-R")
    ('gb18030', 'cp1252', 'koi8-r')
    """
    try:
        "".encode(encoding)  # This refuses codecs such as "hex" too.
    except (LookupError, TypeError, ValueError) as error:
        raise InputError("reading.unknown_encoding", name=str(encoding)[:40]) from error
    name = codecs.lookup(encoding).name
    return KIN.get(name, name)


def encoding_label(encoding: str, language: str) -> str:
    """What a picker shows. A guess may be none of `ENCODINGS`."""
    return message(f"reading.as_{encoding}", language) if encoding in ENCODINGS else encoding.upper()
