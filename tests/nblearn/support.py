from fractions import Fraction as F

from nblearn.glossary import read_glossary
from nblearn.loader import load_lesson
from nblearn.values import probability
from nbresources import SAMPLES
from nbresources.lessons import glossary_paths

PATHS = {sample.file_name: sample.path for sample in SAMPLES}

TERMS = read_glossary(glossary_paths())

TWELFTH = probability(F(1, 12))


def load(path):
    return load_lesson(path, PATHS, TERMS)
