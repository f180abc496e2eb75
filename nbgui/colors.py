"""The light and the dark colour scheme, shared by widgets, plots and reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ColorScheme:
    window: str
    base: str
    stripe: str
    button: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    highlight: str
    note: str
    warning: str
    error: str
    wrong: str
    classes: tuple[str, ...]

    def class_color(self, index: int) -> str:
        """The colour of the class or hypothesis at `index`, the same in every view."""
        return self.classes[index % len(self.classes)]


# The class colours start with Okabe and Ito's set, which colour-blind readers can tell apart.
LIGHT = ColorScheme(
    window="#f3f4f6",
    base="#ffffff",
    stripe="#f7f8fa",
    button="#fafbfc",
    line="#cfd4db",
    text="#1b1f24",
    muted="#59626d",
    accent="#1f62c4",
    on_accent="#ffffff",
    highlight="#ffedb0",
    note="#e6effb",
    warning="#fff2cc",
    error="#fde3e1",
    wrong="#d1392c",
    classes=(
        *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9"),
        *("#d55e00", "#6f4cb3", "#8c6d31", "#b5ad00", "#6b7280"),
    ),
)
DARK = ColorScheme(
    window="#2b2f35",
    base="#17191d",
    stripe="#1d2025",
    button="#262a30",
    line="#464c56",
    text="#e8eaed",
    muted="#a4acb7",
    accent="#6ea8fe",
    on_accent="#0d1420",
    highlight="#574712",
    note="#21334b",
    warning="#4a3d14",
    error="#542624",
    wrong="#ff7a6e",
    classes=(
        *("#3d9be0", "#f0ad1f", "#22bf91", "#dd8fbb", "#9bd6f7"),
        *("#f07527", "#a98bea", "#bd9c5b", "#f0e442", "#9ca3af"),
    ),
)
