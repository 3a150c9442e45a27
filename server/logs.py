"""The running commentary of a server and its learner."""

import logging

log = logging.getLogger("askless")


def log_to_stderr() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    log.setLevel(logging.INFO)
