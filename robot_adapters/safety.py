"""What keeps any text from acting as markup, and any number from straining a joint."""

import math
import re
import unicodedata

# SSML and ROS4HRI tags, NAOqi's \pau=1\, ^pCall() and $key=value, and Acapela's #LAUGH#. None has an escape.
_MARKUP = re.compile(r"[<>\\^$#]")


def plain_text(text: str) -> str:
    """One line with nothing in it that a speech engine would obey."""
    # Folded first, since an engine may read a full-width bracket as the plain one.
    folded = unicodedata.normalize("NFKC", text)
    printable = "".join(character if character.isprintable() else " " for character in folded)
    return " ".join(_MARKUP.sub(" ", printable).split())


def clamp(value: float, limit: float = 1.0) -> float:
    """Within plus and minus `limit`. NaN becomes 0."""
    return 0.0 if math.isnan(value) else float(max(-limit, min(limit, value)))


def positive(value: float) -> float:
    """Within 0 and 1. NaN becomes 0."""
    return max(0.0, clamp(value))
