"""What keeps a server quick to start and its pages quick to load."""

import subprocess
import sys

import pytest
from scipy.stats import binomtest

from askless.server.live.console.shares import share


@pytest.mark.parametrize(("count", "total"), [(0, 1), (1, 1), (0, 50), (7, 20), (999, 1000)])
def test_a_share_has_wilsons_interval(count, total):
    interval = binomtest(count, total).proportion_ci(method="wilson")

    assert share(count, total) == pytest.approx((count / total, *interval))


@pytest.mark.parametrize("path", ["/", "/console", "/widget.js", "/plotly.js"])
def test_a_browser_is_not_sent_a_file_that_it_has(server, path):
    first = server.http.get(path)
    again = server.http.get(path, headers={"If-None-Match": first.headers["etag"]})
    outdated = server.http.get(path, headers={"If-None-Match": '"older"'})

    assert (again.status_code, again.content) == (304, b"")
    assert outdated.content == first.content != b""


def test_a_server_starts_without_the_libraries_that_only_learning_needs():
    code = "import sys, askless.server.live.serve; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert "torch" in imported
    assert not {"scipy.stats", "scipy.optimize", "gpytorch", "plotly"} & set(imported)
