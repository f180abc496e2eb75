"""The editor in which a small table is typed or changed."""
