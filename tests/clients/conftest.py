from rig.fixtures import postgres, server, wire  # noqa: F401
