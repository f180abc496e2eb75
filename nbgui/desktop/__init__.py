"""nbgui's place on the user's desktop: in the system's menu, and behind a project's double click.

Each system's module has `MENU`, the name of that menu, and `add`, `remove` and `is_added`.
"""
