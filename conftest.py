"""Settings for every pytest run, so that `pytest --nbval solutions` needs no further flags."""

import gc
import os
from collections.abc import Generator

import pytest

from course_lib.authoring.execute import CELL_SECONDS, KERNEL_ENVIRONMENT, SANITIZE
from tests.needs import require_lesson

_NBVAL_DEFAULT_SECONDS = 2000


def pytest_configure(config: pytest.Config) -> None:
    os.environ.update(KERNEL_ENVIRONMENT)
    option = config.option
    if option.nbval and option.nbval_lax:
        raise pytest.UsageError("With both --nbval and --nbval-lax, nbval compares nothing.")
    option.nbval_current_env = True
    option.nbval_sanitize_with = str(SANITIZE)
    if option.nbval_cell_timeout == _NBVAL_DEFAULT_SECONDS:
        option.nbval_cell_timeout = CELL_SECONDS


def pytest_collection_finish() -> None:
    """The libraries are loaded for good, and walking them again was much of each collection."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, None, None]:
    """If a cell fails for want of a server, skip it with that reason."""
    try:
        return (yield)
    except Exception:
        if hasattr(item, "cell"):
            require_lesson(item.path.stem)
        raise


def pytest_runtest_setup(item: pytest.Item) -> None:
    """Fail cells that strict nbval would not compare."""
    cell = getattr(item, "cell", None)
    if cell is None or not item.config.option.nbval:
        return
    if cell.execution_count is None:
        pytest.fail("This cell has no stored run to compare with. Run `course build`.")
    if item.options["skip"] or not item.options["check"]:
        pytest.fail("No cell of a solution may opt out of comparison.")
    if item.options["check_exception"] and not any("ename" in out for out in cell.outputs):
        pytest.fail("This cell should raise, but has no stored error. Run `course build`.")
