import pytest


@pytest.fixture(autouse=True)
def _from_the_checkout(monkeypatch, pytestconfig):
    monkeypatch.syspath_prepend(pytestconfig.rootpath)
