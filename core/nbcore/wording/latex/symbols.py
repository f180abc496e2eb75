"""The characters for which LaTeX has a command without any package."""


def _commands(signs: str, names: str) -> dict[str, str]:
    return {sign: "\\" + name for sign, name in zip(signs, names.split(), strict=True)}


MATH = {
    **_commands("αβγδεϵζηθ", "alpha beta gamma delta varepsilon epsilon zeta eta theta"),
    **_commands("ϑικλμµνξπϖρ", "vartheta iota kappa lambda mu mu nu xi pi varpi rho"),
    **_commands("ϱσςτυφϕχψω", "varrho sigma varsigma tau upsilon varphi phi chi psi omega"),
    **_commands("ΓΔΘΛΞΠΣΥΦΨΩ", "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"),
    **{
        greek: rf"\mathrm{{{latin}}}"
        for greek, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)
    },
    **_commands("≤≥⩽⩾≦≧≠≈≡∼≃≅∝≪≫", "le ge le ge le ge ne approx equiv sim simeq cong propto ll gg"),
    **_commands("∈∉∋⊂⊃⊆⊇⊥∥∣", "in notin ni subset supset subseteq supseteq perp parallel mid"),
    **_commands("≺≻⊢⊨", "prec succ vdash models"),
    **_commands("→←↔↑↓↕", "rightarrow leftarrow leftrightarrow uparrow downarrow updownarrow"),
    **_commands("⇒⇐⇔⟺⇑⇓", "Rightarrow Leftarrow Leftrightarrow Leftrightarrow Uparrow Downarrow"),
    **_commands("↦↗↘↙↖⟶⟵⟹", "mapsto nearrow searrow swarrow nwarrow to gets Rightarrow"),
    **_commands("×÷±∓·⋅∘∗•⊕⊗", "times div pm mp cdot cdot circ ast bullet oplus otimes"),
    **_commands("∩∪∖∧∨¬∀∃∅", "cap cup setminus wedge vee neg forall exists emptyset"),
    **_commands("∞∂∇∆√∑∏∫ℓℏ", "infty partial nabla Delta surd sum prod int ell hbar"),
    **_commands("⟨⟩⌊⌋⌈⌉…⋯", "langle rangle lfloor rfloor lceil rceil dots cdots"),
    **_commands("♠♥♡♦♢♣", "spadesuit heartsuit heartsuit diamondsuit diamondsuit clubsuit"),
    **_commands("♭♯★", "flat sharp star"),
    "−": "-",
    "°": r"{}^\circ",
    "′": "{}'",
    "″": "{}''",
    "«": r"\ll",
    "»": r"\gg",
}

TEXT = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    **{
        sign: command + "{}"
        for sign, command in (
            _commands("\\~^", "textbackslash textasciitilde textasciicircum")
            | _commands(
                "<>|…§¶†‡©£€¥",
                "textless textgreater textbar dots S P dag ddag copyright pounds texteuro textyen",
            )
            | _commands(
                "ßæÆœŒøØłŁıȷ¡¿", "ss ae AE oe OE o O l L i j textexclamdown textquestiondown"
            )
        ).items()
    },
    # After \\, a row that starts with [ or * would be read as an option of the line break.
    "[": "{[}",
    "*": "{*}",
    "`": r"\`{}",
    "⁄": "/",
    "‐": "-",
    "‑": "-",
    "–": "--",
    "—": "---",
    "“": "``",
    "”": "''",
    "„": ",,",
    "‘": "`",
    "’": "'",
    "‚": ",",
    "đ": "d",
    "Đ": "D",
}

# For each combining mark, its command in text and in mathematics.
ACCENTS = {
    "\u0300": ("`", "grave"),
    "\u0301": ("'", "acute"),
    "\u0302": ("^", "hat"),
    "\u0303": ("~", "tilde"),
    "\u0304": ("=", "bar"),
    "\u0305": ("=", "bar"),
    "\u0306": ("u", "breve"),
    "\u0307": (".", "dot"),
    "\u0308": ('"', "ddot"),
    "\u030a": ("r", "mathring"),
    "\u030b": ("H", "ddot"),
    "\u030c": ("v", "check"),
    "\u0323": ("d", ""),
    "\u0326": ("c", ""),
    "\u0327": ("c", ""),
}
