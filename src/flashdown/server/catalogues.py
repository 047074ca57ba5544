"""The catalogues as a page gets them: each one whole, so that a page needs no second one."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Final
from unicodedata import bidirectional

from msgspec import ValidationError, convert

Entry = str | dict[str, str]
Catalogue = dict[str, Entry]

_TAG: Final = re.compile(r"[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}|-\d{3})?")
_REGION: Final = re.compile(r"-([A-Z]{2}|\d{3})$")
_PLACEHOLDER: Final = re.compile(r"\{(\w+)\}")
_PLURAL_FORMS: Final = ("zero", "one", "two", "few", "many", "other")
_NOT_SERVED: Final = re.compile(
    r"^(export|friends|add_tv|terminal|demo|replay)\.|\.exported$|\.\w+\.(alone|hosting|guest)$"
)


class CatalogueError(ValueError):
    """A file that cannot be used. The message is for its translator."""


def read_catalogues(contents: Mapping[str, bytes]) -> dict[str, Catalogue]:
    """
    From each file's name and content, the catalogues by language tag. An empty one is left out.

    What pt-BR lacks comes from pt, and then from English. Each has exactly English's keys, so an edition's
    own wording of a rule is never replaced by a translation of the general one.
    """
    files = dict(_read(name, content) for name, content in contents.items())
    english = files["en"]
    translated = {tag: _translated(entries, english) for tag, entries in files.items()}
    catalogues = {}
    for tag in sorted(tag for tag in files if translated[tag]):
        # Only the region is dropped, since sr-Latn cannot borrow from sr.
        own = translated.get(_REGION.sub("", tag), {}) | translated[tag]
        direction = _direction(own)
        whole = {key: own.get(key) or _borrowed(entry, direction) for key, entry in english.items()}
        catalogues[tag] = whole | {"boot.direction": direction}
    return catalogues


def for_a_server(catalogue: Catalogue) -> Catalogue:
    """Without what only the exported app or the command line says."""
    return {key: entry for key, entry in catalogue.items() if not _NOT_SERVED.search(key)}


def _read(name: str, content: bytes) -> tuple[str, Catalogue]:
    tag = name.removesuffix(".json").replace("_", "-")  # Weblate may write pt_BR.
    if not _TAG.fullmatch(tag):
        raise CatalogueError(f"Name the catalogue {name} by a language tag, as in nl, pt-BR or zh-Hant.")
    try:
        return tag, convert(json.loads(content), Catalogue)  # Unlike msgspec, it takes a byte order mark.
    except UnicodeDecodeError as error:
        raise CatalogueError(f"Save the catalogue {name} as UTF-8.") from error
    except (json.JSONDecodeError, ValidationError) as error:
        raise CatalogueError(f"The catalogue {name} cannot be read: {error}") from error


def _forms(entry: Entry) -> dict[str, str]:
    """Those with words. In Weblate, the last form of a language like Russian is "many"."""
    forms = {"other": entry} if isinstance(entry, str) else {"other": entry.get("many", "")} | entry
    return {form: forms[form] for form in _PLURAL_FORMS if forms.get(form, "").strip()}


def _placeholders(forms: Mapping[str, str]) -> set[str]:
    return {name for text in forms.values() for name in _PLACEHOLDER.findall(text)}


def _translated(entries: Catalogue, english: Catalogue) -> Catalogue:
    """Without entries that are blank, or that English has since dropped or given other placeholders."""
    usable: Catalogue = {}
    for key, original in english.items():
        forms = _forms(entries.get(key, ""))
        differing = _placeholders(forms) ^ _placeholders(_forms(original))
        if "other" in forms and differing <= (set() if isinstance(original, str) else {"count"}):
            special = {form: text for form, text in forms.items() if text != forms["other"]}
            usable[key] = special | {"other": forms["other"]} if special else forms["other"]
    return usable


def _direction(entries: Catalogue) -> str:
    """That of most of its letters."""
    words = _PLACEHOLDER.sub("", "".join(_forms(entry)["other"] for entry in entries.values()))
    kinds = Counter(map(bidirectional, words))
    return "rtl" if kinds["R"] + kinds["AL"] > kinds["L"] else "ltr"


def _borrowed(english: Entry, direction: str) -> Entry:
    """English keeps its own direction, and its own plurals: another language's "one" may be for 0 or 21."""
    text = "\u2066{}\u2069" if direction == "rtl" else "{}"
    if isinstance(english, str):
        return text.format(english)
    return {"=1": text.format(english["one"]), "other": text.format(english["other"])}
