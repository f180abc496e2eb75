"""`Table` and `Column`, and what a column's cells mean: numbers, labels, dates or nothing."""
