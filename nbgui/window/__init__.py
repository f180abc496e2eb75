"""The main window: its menus, and the wiring between the tabs."""
