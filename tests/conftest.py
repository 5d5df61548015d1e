import gc
import tempfile

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=3000)
settings.load_profile("seeded")


def pytest_collection_finish():
    """By now Numba, Dask and every test are loaded, and each full collection would scan them."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """A folder of their own, as pytest lists its whole folder to make each new one."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def _own_home(homes, monkeypatch):
    """Matches that are saved without a file name must not land among the developer's own."""
    home = tempfile.mkdtemp(dir=homes)
    for variable in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(variable, home)
