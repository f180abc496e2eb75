from tests.support import awkward_frame

TARGET = awkward_frame().columns[-1]
