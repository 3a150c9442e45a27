"""What a training run's folder holds."""

from typing import Final

POLICY_FILE: Final = "policy.safetensors"
TRAINER_FILE: Final = "trainer.safetensors"
SETTINGS_FILE: Final = "settings.toml"
CURVES_FILE: Final = "curves.html"
RUN_SETTINGS: Final = (
    *("domain", "env", "seed", "rater_error", "corpus"),
    *("policy", "exploration", "reward", "shaping"),
)
