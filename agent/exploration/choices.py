"""What `--exploration` may be: a built-in name or a Python file. Nothing here imports torch."""

from hashlib import sha256
from pathlib import Path
from typing import Final

BUILT_IN: Final = (
    *("tume", "none", "vime", "curiosity", "counts", "learned"),
    *("tume-no-penalty", "tume-no-gating", "tume-no-gating-no-penalty"),
    *("tume-next-pair", "tume-algorithm-1"),
)
DESCRIPTION: Final = f"The intrinsic reward: {', '.join(BUILT_IN)}, or a .py file of your own."


def is_file(exploration: str) -> bool:
    return exploration.endswith(".py")


def checked(exploration: str) -> str:
    """Return a built-in name as it is and a file as its absolute path, or raise `ValueError`."""
    if is_file(exploration):
        return str(Path(exploration).expanduser().resolve())
    if exploration not in BUILT_IN:
        raise ValueError(f"{exploration!r} is neither a .py file nor one of {', '.join(BUILT_IN)}")
    return exploration


def fingerprint(exploration: str) -> str:
    """Return a name that changes when a file is edited, so that old results are not reused."""
    if not is_file(exploration):
        return exploration
    path = Path(exploration)
    return f"{path.name} (version {sha256(path.read_bytes()).hexdigest()[:8]})"
