"""The sizes past which a network is refused. The manual's page on networks repeats them."""

FILE_BYTES = 32_000_000
# The words, numbers and brackets of a BIF or NET file.
FILE_WORDS = 4_000_000
NESTING = 40
XML_ELEMENTS = 500_000
NODES = 2_000
STATES = 1_000
PARENTS = 20
NAME_LETTERS = 200
# The probabilities in all of a network's tables together.
TABLE_CELLS = 1_000_000
# The cells of a junction tree, at 8 bytes each.
EXACT_CELLS = 60_000_000
# Working that is shown step by step: the nodes that matter, and the cells of any one product.
EXPLAINED_NODES = 40
EXPLAINED_CELLS = 2_000
SAMPLES = 10_000_000
# Rows × nodes, for a file and for a table to classify.
SAMPLED_CELLS = 500_000_000
SENT_CELLS = 50_000_000
# A column with more different values than this is taken for a measurement, not for states.
LEARNED_STATES = 50
