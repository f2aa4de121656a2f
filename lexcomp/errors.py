"""The one error that lexcomp raises for a problem that its user can fix."""

from collections.abc import Iterable
from difflib import get_close_matches


class LexcompError(ValueError):
    """Bad input. The message names the cause and the remedy."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """The sentence that follows a name that is not among `choices`."""
    known = sorted(choices)
    close = get_close_matches(word.lower(), known, n=1)
    return f"Did you mean {close[0]!r}?" if close else f"Choose from: {', '.join(known)}."
