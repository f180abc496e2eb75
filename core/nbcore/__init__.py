"""Naive Bayes and Bayes' rule, with no window attached.

    result = nbcore.evaluate(frame, "species", nbcore.KFold(10))
    nbcore.predict(result.model, new_frame).to_frame()

The names in `__init__.pyi`, with the attributes that the manual lists, are the public API. Each is
imported on first use, so that the window can appear before pandas has loaded.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
