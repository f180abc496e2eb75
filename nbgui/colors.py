"""The colour tokens of the light and the dark scheme, shared by widgets, plots and reports."""

import colorsys
from dataclasses import dataclass

_GOLDEN_SECTION = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class ColorScheme:
    # Surfaces: the rail and menus, a side panel or a tile, a page, and what is typed into.
    chrome: str
    panel: str
    page: str
    field: str
    # Outlines: a hairline, a button's or a track's, and an input's.
    line: str
    soft: str
    edge: str
    text: str
    muted: str
    # For actions and selection, never for data: some readers cannot tell it from blue.
    accent: str
    on_accent: str
    tint: str
    warning: str
    warning_tint: str
    # Data that belongs to no class.
    bar: str
    classes: tuple[str, ...]

    def class_color(self, index: int) -> str:
        """The colour of the class or hypothesis at `index`: its own, and the same in every view."""
        if index < len(self.classes):
            return self.classes[index]
        # Steps of the golden section never come back to a hue, and keep neighbours far apart.
        hue = index * _GOLDEN_SECTION % 1
        lightness = (0.62 if self is DARK else 0.42) + 0.1 * (index % 3 - 1)
        return _spelled(colorsys.hls_to_rgb(hue, lightness, 0.62))

    def confusion_color(self, true: int, predicted: int, share: float) -> str:
        """Right answers take their class's colour and wrong ones grey, stronger with the share."""
        if true == predicted:
            return mixed(self.page, self.class_color(true), min(0.45 + share, 1))
        return mixed(self.page, self.bar, 0.14 + 0.4 * share)


def mixed(color: str, other: str, share: float) -> str:
    """`color` with that `share` of `other` in it."""
    pairs = zip(_channels(color), _channels(other), strict=True)
    return _spelled(tuple(own + (theirs - own) * share for own, theirs in pairs))


def contrast(color: str, other: str) -> float:
    """The ratio of WCAG 2: 4.5 is enough for text, and 3 for a shape."""
    darker, lighter = sorted(map(_luminance, (color, other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(fill: str) -> str:
    return max((LIGHT.page, DARK.chrome), key=lambda ink: contrast(ink, fill))


def _luminance(color: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in _channels(color)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _channels(color: str) -> tuple[float, ...]:
    return tuple(part / 255 for part in bytes.fromhex(color[1:]))


def _spelled(channels: tuple[float, ...]) -> str:
    return "#" + bytes(round(255 * part) for part in channels).hex()


# The first class colours follow Okabe and Ito's set, which colour-blind readers can tell apart.
LIGHT = ColorScheme(
    chrome="#ecedf1",
    panel="#f7f7f9",
    page="#ffffff",
    field="#ffffff",
    line="#e2e3e9",
    soft="#cfd1da",
    edge="#838692",
    text="#1a1b22",
    muted="#5d6070",
    accent="#5145cd",
    on_accent="#ffffff",
    tint="#edebfc",
    warning="#b3261e",
    warning_tint="#fcefed",
    bar="#7c8194",
    classes=(
        *("#0072b2", "#cc7300", "#009e73", "#cc79a7", "#56b4e9", "#c62f3e"),
        *("#6f4cb3", "#8c6d31", "#b5ad00", "#4b5563", "#4f9a1c", "#8e1b6b"),
    ),
)
DARK = ColorScheme(
    chrome="#111216",
    panel="#18191e",
    page="#1e1f25",
    field="#26272f",
    line="#30323b",
    soft="#464956",
    edge="#737686",
    text="#ecedf1",
    muted="#a3a6b4",
    accent="#a9a1ff",
    on_accent="#16132e",
    tint="#2e2c4a",
    warning="#ff9a8f",
    warning_tint="#38262a",
    bar="#858a9e",
    classes=(
        *("#4ba6e3", "#f0a830", "#22bf91", "#dd8fbb", "#b0e3fa", "#f0605d"),
        *("#a98bea", "#a88f62", "#f0e442", "#c4c8d0", "#83cc3f", "#e24fc4"),
    ),
)
