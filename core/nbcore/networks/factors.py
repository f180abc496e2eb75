"""Tables over named variables, and how they are cut down and lined up."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray


class Factor(NamedTuple):
    """`values` has one axis for each name in `scope`."""

    scope: tuple[str, ...]
    values: NDArray[Any]

    def given(self, fixed: Mapping[str, int]) -> "Factor":
        """Only the entries that agree with the fixed states, whose axes go."""
        if fixed.keys().isdisjoint(self.scope):
            return self
        values = self.values[(*(fixed.get(name, slice(None)) for name in self.scope), ...)]
        return Factor(tuple(name for name in self.scope if name not in fixed), values)

    def along(self, scope: Sequence[str]) -> NDArray[Any]:
        """The values with the axes of a wider scope, ready to broadcast."""
        if self.scope == scope:
            return self.values
        axes = [self.scope.index(name) for name in scope if name in self.scope]
        spread = tuple(slice(None) if name in self.scope else None for name in scope)
        return self.values.transpose(axes)[spread]
