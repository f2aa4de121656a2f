"""From a phone, in ARPAbet or IPA, to one of the 13 visemes (journal Table 3)."""

import csv
import functools
import re
import unicodedata

from lexcomp.paths import MANIFESTS

SILENCE = "sp"
UNKNOWN = "unk"  # speech whose viseme is not known

TABLE = list(csv.DictReader((MANIFESTS / "visemes.csv").read_text("utf-8").splitlines()))
VISEMES = list(dict.fromkeys(row["viseme"] for row in TABLE))


def _bare(symbol: str) -> str:
    """An IPA symbol without its marks of length, stress, aspiration and so on."""
    letters = unicodedata.normalize("NFD", symbol)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Lm", "Mn", "Sk"))


_ARPABET = {row["phone"]: row["viseme"] for row in TABLE}
_IPA = {_bare(symbol): row["viseme"] for row in TABLE for symbol in row["ipa"].split()}


@functools.cache
def viseme_of(phone: str) -> str | None:
    """A phone's viseme; `SILENCE` for a pause or a noise; None for a label that is no phone."""
    label = phone.strip()
    if label.lower() in ("spn", "<unk>", "unk") or label.strip("+").upper() == "GARBAGE":
        return UNKNOWN
    if re.fullmatch(r"|sil|sp|pau|silence|<.*>|\+.+\+|\{.+\}", label, re.IGNORECASE):
        return SILENCE
    # Where a label is valid in both alphabets (`aw`, `k`), the two give the same viseme.
    arpabet = re.sub(r"[012]?(_[BIES])?$", "", label.upper(), count=1)
    return _ARPABET.get(arpabet) or _IPA.get(_bare(label.lower()))
