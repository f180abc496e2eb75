"""P(value | class): the families, the domains of their values, and the term that joins the two."""
