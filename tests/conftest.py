import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets, which the project does not ship."""
    if not os.environ.get("NORMEVAL_DATA"):
        pytest.skip("NORMEVAL_DATA does not name the folder of real data sets")
    return Path(os.environ["NORMEVAL_DATA"]).resolve()


@pytest.fixture
def cli():
    """Run the command line in this process. The result has exit_code, stdout and stderr."""
    from typer.testing import CliRunner

    from normeval.cli.app import app

    def run(*arguments, stdin=None):
        return CliRunner().invoke(app, list(map(str, arguments)), stdin, catch_exceptions=False)

    return run
