"""How one column's values are spread within each class: one file a family."""
