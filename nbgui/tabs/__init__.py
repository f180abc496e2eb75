"""The window's tabs. None imports another: the window wires them together."""
