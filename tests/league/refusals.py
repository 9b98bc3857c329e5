from contextlib import contextmanager

import pytest

from core.errors import Problem


@contextmanager
def refused(code):
    with pytest.raises(Problem) as problem:
        yield problem
    assert problem.value.code == code
