"""The sizes past which input is refused. The manual's table of limits repeats them."""

FILE_BYTES = 1_000_000_000
UNPACKED_BYTES = 500_000_000
ROW_BYTES = 1_000_000
COLUMNS = 10_000
SHEET_CELLS = 20_000_000
# Of an exported sheet, unpacked. A little more needs ZIP64, which Excel may take for damage.
SHEET_BYTES = 2_000_000_000
CLASSES = 500
FOLDS = 1_000
REPEATS = 1_000
# Tested rows × classes: the posteriors that one result holds.
POSTERIORS = 200_000_000
# Whole weights are dealt into splits one by one up to this total, and past it in equal bundles.
CASES = 2_000_000
TOTAL_WEIGHT = 1e15
# Past this size a number's square could overflow.
MAGNITUDE = 1e140
# Different labels × classes, in one column.
COUNTS = 10_000_000
# No refusal: past this many levels, a table of parameters lists the first ones.
LEVELS_LISTED = 1_000
MODEL_BYTES = 200_000_000
# Unpacked, and the files in its zip.
PROJECT_BYTES = 4_000_000_000
PROJECT_PARTS = 10_000
# In one formula: its characters, how deeply its parts nest, and its operators and functions.
FORMULA_LETTERS = 50_000
FORMULA_DEPTH = 40
FORMULA_OPERATIONS = 500
# In one recipe: its preparing steps, and all their formulas' characters and operations.
STEPS = 200
STEP_LETTERS = 100_000
STEP_OPERATIONS = 2_000
