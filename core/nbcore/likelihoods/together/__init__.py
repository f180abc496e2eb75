"""Terms of several columns. They are not naive, and only Tuned mode makes them."""
