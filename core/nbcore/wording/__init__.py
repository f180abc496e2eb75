"""The sentences and tables of text that are made from results. Nothing here computes."""
