"""The code page that a file is likely to have, and words that show whether it is the right one."""

import locale
import os
import re
import sys
from collections.abc import Iterable
from itertools import islice

from nbcore.messages import Cure, Notice, names
from nbcore.tables.options import encoding_name, is_unicode

WESTERN = "cp1252"
# A spreadsheet saves in the Windows code page of its system's language.
_LANGUAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq tk sr@latin",
    "cp1251": "ba be bg kk ky mk mn ru sah sr tg tt uk uz@cyrillic",
    "cp1253": "el",
    "cp1254": "az tr uz",
    "cp1255": "he iw yi",
    "cp1256": "ar fa ug ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "cp950": "zh_HK zh_MO zh_TW",
    "gb18030": "zh",
}
_CODE_PAGES = {each: page for page, languages in _LANGUAGES.items() for each in languages.split()}
_LOCALE_VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG", "LANGUAGE")
_LOCALE = re.compile(r"(?P<language>[a-z]{2,3})(?P<region>_[A-Z]{2})?\b[^@:]*(?P<script>@\w+)?")

_WORDS_SHOWN = 3
_WORDS_SEARCHED = 2_000
_WORD_LETTERS = 24
# The later bytes of a Chinese, Japanese or Korean letter may be those of ASCII digits or letters.
_FROM_A_HIGH_BYTE = re.compile(rb"[\x80-\xff][0-9@-\xff]*")
_WORD_START = re.compile(rb"[0-9A-Za-z]*\Z")


def system_code_page() -> str:
    if sys.platform == "win32":
        ansi = locale.getencoding()
        return WESTERN if ansi == "cp65001" or is_unicode(ansi) else ansi
    # Not through `locale`, which knows only the installed ones. A variable that names no language
    # is passed over: Python itself sets LC_CTYPE to C.UTF-8 where the locale is not installed.
    for variable in _LOCALE_VARIABLES:
        if named := _LOCALE.match(os.environ.get(variable, "")):
            language, region, script = named.groups("")
            keys = (language + script if script else language + region, language)
            return next((_CODE_PAGES[key] for key in keys if key in _CODE_PAGES), WESTERN)
    return WESTERN


def telling_words(blocks: Iterable[bytes]) -> list[bytes]:
    """The first few different words that each code page spells in its own way."""
    data = next((block for block in blocks if not block.isascii()), b"")
    words: dict[bytes, None] = {}
    for rest in islice(_FROM_A_HIGH_BYTE.finditer(data), _WORDS_SEARCHED):
        start = _WORD_START.search(data, max(rest.start() - _WORD_LETTERS + 1, 0), rest.start())
        words[(start[0] if start else b"") + rest[0][: 4 * _WORD_LETTERS]] = None
        if len(words) == _WORDS_SHOWN:
            break
    return list(words)


def spelled(words: list[bytes], code_page: str) -> list[str]:
    # Only once it is decoded can a pipe be told from the second half of a letter.
    texts = (word.decode(code_page, "replace").partition("|")[0] for word in words)
    return list(dict.fromkeys(text[:_WORD_LETTERS] for text in texts))


def code_page_notice(telling: list[bytes], code_page: str) -> Notice:
    words = spelled(telling, code_page)
    examples = f", which gives {names(words)}" if words else ""
    return Notice(
        f"The file is not Unicode, so it was read as {encoding_name(code_page)}{examples}. "
        "If the letters look wrong, choose another encoding.",
        Cure.CHANGE_READING,
    )
