from rig.browser import browser, page, say  # noqa: F401
