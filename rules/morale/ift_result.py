"""What the IFT can do to Infantry (A7.3)."""

from enum import StrEnum
from typing import Literal, Self

IftKind = Literal["KIA", "K", "MC", "PTC", "none"]


class IftResult(StrEnum):
    """One cell of the IFT. Its value is the word that the chart prints."""

    kind: IftKind
    number: int  # This is how many a KIA eliminates, or the DRM of the morale check.

    def __new__(cls, word: str, kind: IftKind = "none", number: int = 0) -> Self:
        result = str.__new__(cls, word)
        result._value_, result.kind, result.number = word, kind, number
        return result

    KIA_7 = "7KIA", "KIA", 7
    KIA_6 = "6KIA", "KIA", 6
    KIA_5 = "5KIA", "KIA", 5
    KIA_4 = "4KIA", "KIA", 4
    KIA_3 = "3KIA", "KIA", 3
    KIA_2 = "2KIA", "KIA", 2
    KIA_1 = "1KIA", "KIA", 1
    K_4 = "K/4", "K", 4
    K_3 = "K/3", "K", 3
    K_2 = "K/2", "K", 2
    K_1 = "K/1", "K", 1
    MC_4 = "4MC", "MC", 4
    MC_3 = "3MC", "MC", 3
    MC_2 = "2MC", "MC", 2
    MC_1 = "1MC", "MC", 1
    NMC = "NMC", "MC"
    PTC = "PTC", "PTC"
    NONE = "none", "none"

    @property
    def casualties(self) -> int:
        """How many units Random Selection picks to be eliminated or Reduced."""
        return self.number if self.kind == "KIA" else int(self.kind == "K")

    @property
    def nmc_or_worse(self) -> bool:
        return self.kind not in ("PTC", "none")
