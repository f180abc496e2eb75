"""One probability in a small network, estimated by each of the samplers."""

import math
from functools import partial
from typing import ClassVar

from nbcore.bayes.styles import Style
from nbcore.bayes.working import Highlight
from nbcore.networks.estimates import TITLES, estimate
from nbcore.networks.notation import assignments, probability_of
from nblearn.crowds import crowd_of
from nblearn.panel import Inputs, Makers, one_of, read_whole, stops
from nblearn.panels.network import NetworkPanel
from nblearn.parts import Axis, Cell, Chart, Crowd, Grid, Group, Remark, Series
from nblearn.values import HIDDEN, Slip, Value, amount, count, probability

_SAMPLES = ("100", "300", "1000", "3000", "10000", "30000", "100000")


class SamplerPanel(NetworkPanel):
    defaults: ClassVar[Inputs] = {
        **NetworkPanel.defaults,
        "method": "rejection",
        "samples": "1000",
        "seed": "0",
    }
    slow_inputs = tuple(defaults)

    def work(self) -> dict[str, Value]:
        values, methods = super().work(), list(TITLES)
        method = methods[one_of(self.text("method"), "the method", methods)]
        samples = read_whole(self.text("samples"), "the number of samples", 10, int(_SAMPLES[-1]))
        seed = read_whole(self.text("seed"), "the seed", 0, 99)
        self._found = found = estimate(self.network, self.evidence, method, samples, seed)
        self._exact = float(self.beliefs.marginals[self.asked][0])
        kept = samples * self.beliefs.probability_of_evidence
        return values | {
            "samples": count(samples),
            "exact": probability(self._exact),
            "estimate": probability(float(found.beliefs.marginals[self.asked][0])),
            "weight": probability(self.story_chance(self.evidence)),
            "useful": count(round(found.useful)),
            "kept": amount(kept, Slip(samples - kept, "That many are thrown away.")),
        }

    def makers(self) -> Makers:
        methods = {title: method for method, title in TITLES.items()}
        return super().makers() | {
            "method": partial(self.choice, "Method", "method", methods),
            "samples": partial(self.entry, "Samples", "samples", _SAMPLES),
            "seed": partial(self.entry, "Seed", "seed", stops(0, 99)),
            "convergence": self._chart,
            "outcome": self._outcome,
            "crowd": self._crowd,
            "weighing": self._weighing,
        }

    def _weighing(self) -> Grid:
        rows = []
        for name, state in self.story().items():
            chance = probability(self.story_chance([name])).shown().text
            chance = HIDDEN if self.values.is_hidden("weight") else chance
            last = ("fixed", chance) if name in self.evidence else ("drawn", "")
            light = Highlight.USED if name in self.evidence else Highlight.PLAIN
            rows.append((Cell(name), Cell(state), Cell(last[0]), Cell(last[1], light)))
        return Grid("One story", ("node", "state", "how", "goes into the weight"), tuple(rows))

    def _crowd(self) -> Crowd:
        found = self._found
        useful, total = round(found.useful), int(found.counts[-1])
        words = (
            ("kept", "thrown away")
            if found.method == "rejection"
            else ("what they are worth", "lost")
        )
        runs = [
            (Group(words[0], 0, "solid"), useful),
            (Group(words[1], None, "faint"), max(total - useful, 0)),
        ]
        return crowd_of(f"The {self.say('samples')} samples", runs)

    def _outcome(self) -> Remark:
        return Remark(" ".join([self._found.summary, *(n.message for n in self._found.notices)]))

    def _chart(self) -> Chart:
        found = self._found
        powers = [math.log10(each) for each in found.counts.tolist()]
        estimates = zip(powers, found.history[self.asked][:, 0].tolist(), strict=True)
        level = ((0.0, self._exact), (powers[-1], self._exact))
        series = (
            Series(
                "line", tuple(estimates), 0, f"estimate {self.say('estimate', Style.PERCENTAGES)}"
            ),
            Series("dashed", level, None, f"exact {self.say('exact', Style.PERCENTAGES)}"),
        )
        x, y = Axis("samples drawn", 0, powers[-1], is_power=True), Axis("", 0, 1, is_share=True)
        title = probability_of(f"{self.asked} = yes", assignments(self.evidence))
        return Chart(title, "", x, y, series)
