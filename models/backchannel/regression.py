"""The regression's weights, and the folder that holds them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aizuchi.models import prosody
from aizuchi.models.archive import read_archive, write_archive
from aizuchi.models.backchannel.features import KNOTS, WORD_BUCKETS
from aizuchi.models.prosody import Floats

SHIPPED = Path(__file__).parent / "weights"
FILE = "backchannel.npz"
FORMAT = "backchannel 1"
QUANTILES = 21
_FIRST_KNOTS = np.cumsum([0, *map(len, KNOTS.values())])


@dataclass(frozen=True)
class Weights:
    timing: Floats
    words: Floats
    prosody: Floats
    pause_logits: Floats
    """Evenly spaced quantiles of the highest logit that a pause reaches."""

    @classmethod
    def load(cls, folder: Path | None = None) -> "Weights":
        shapes = {
            "timing": (_FIRST_KNOTS[-1],),
            "words": (WORD_BUCKETS,),
            "prosody": (len(prosody.FEATURES),),
            "pause_logits": (QUANTILES,),
        }
        _, arrays = read_archive((folder or SHIPPED) / FILE, FORMAT, shapes)
        return cls(**{name: array.astype(float) for name, array in arrays.items()})

    def save(self, folder: Path) -> None:
        write_archive(folder / FILE, FORMAT, {}, vars(self) | {"words": self.words.astype(np.float16)})

    def curves(self) -> list[tuple[Floats, Floats]]:
        """Each timing feature's knots, and its weights at them."""
        return list(zip(map(np.array, KNOTS.values()), np.split(self.timing, _FIRST_KNOTS[1:-1]), strict=True))
