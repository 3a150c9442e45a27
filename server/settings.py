"""Every setting, from flags, `ASKLESS_*` variables or one TOML file, in that order of precedence."""

import tomllib
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, ValidationError, model_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from askless.agent.errors import InputError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ASKLESS_", extra="forbid", frozen=True)

    domain: str = Field(
        "restaurants",
        description="A built-in name, a catalogue, a domain file or a PyDial *-rules.json.",
    )
    env: int | None = Field(
        None, ge=1, le=6, description="Use the benchmark's rules and this environment, 1 to 6."
    )
    seed: int = Field(0, ge=0, lt=2**32, description="Seeds everything random.")
    rater_error: float = Field(
        0.0, ge=0, le=0.5, description="The share of simulated ratings that are wrong."
    )
    policy: Literal["shared-dqn", "dqn", "ppo", "acer", "reinforce", "gp-sarsa", "handcrafted"] = (
        Field("shared-dqn", description="What chooses the agent's actions.")
    )
    exploration: Literal["tume", "none"] = Field("tume", description="The intrinsic reward.")
    reward: Literal["active-gp", "true", "ask-all", "agreed", "none"] = Field(
        "active-gp", description="Where a dialogue's success comes from."
    )
    shaping: Literal["adversarial", "none"] = Field("adversarial", description="Per-turn shaping.")

    @model_validator(mode="after")
    def _refuse_what_cannot_work(self) -> Self:
        if self.reward == "none" and self.shaping == "none" and self.policy != "handcrafted":
            raise ValueError("--reward none with --shaping none leaves nothing to learn from")
        return self


def load_settings(config: Path | None = None, **flags: object) -> Settings:
    """Merge the three sources. A flag that is None was not given."""
    try:
        filed = tomllib.loads(config.read_text(encoding="utf-8-sig")) if config else {}
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the settings in {config}: {error}") from error
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return Settings(**{**filed, **EnvSettingsSource(Settings)(), **given})
    except ValidationError as error:
        problems = (": ".join([*map(str, found["loc"]), found["msg"]]) for found in error.errors())
        raise InputError("Bad setting. " + "; ".join(problems)) from error
