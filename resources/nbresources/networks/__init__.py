"""The sample networks."""

from dataclasses import dataclass
from pathlib import Path

_RUSSELL_AND_NORVIG = "Russell and Norvig's Artificial Intelligence: A Modern Approach"


@dataclass(frozen=True)
class SampleNetwork:
    title: str
    file_name: str
    hint: str

    @property
    def path(self) -> Path:
        return Path(__file__).parent / self.file_name


DISEASE_TEST = SampleNetwork(
    "Disease test",
    "disease-test.xmlbif",
    "A rare disease and a good test. Click “positive”, and see how likely the disease is then.",
)
BURGLARY = SampleNetwork(
    "Burglary",
    "burglary.xmlbif",
    "Click “yes” for both calls, and watch Burglary. This is Judea Pearl's alarm, from "
    f"{_RUSSELL_AND_NORVIG}.",
)
SPRINKLER = SampleNetwork(
    "Sprinkler",
    "sprinkler.xmlbif",
    f"Observe wet grass, then the sprinkler, and watch Rain. From {_RUSSELL_AND_NORVIG}.",
)
SAMPLE_NETWORKS = (DISEASE_TEST, BURGLARY, SPRINKLER)
