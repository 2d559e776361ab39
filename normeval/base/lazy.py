"""`cached_property` for objects that are made for every row."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as lazy_property
else:

    class lazy_property:
        """Python 3.11's own takes a lock, which costs more than most values take to compute."""

        def __init__(self, compute):
            self._compute = compute
            self._name = compute.__name__
            self.__doc__ = compute.__doc__

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = self._compute(instance)
            setattr(instance, self._name, value)
            return value


__all__ = ["lazy_property"]
