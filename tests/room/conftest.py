import pytest

from tests.serving import Server


@pytest.fixture(scope="package")
def port():
    with Server() as server:
        yield server.port
        assert "Traceback" not in server.output(), server.output()
