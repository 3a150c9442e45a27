"""Every setting, from flags, `ASKLESS_*` variables or one TOML file, the first of them winning."""

import tomllib
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from askless.agent.errors import InputError
from askless.agent.exploration import choices


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    domain: str = Field(
        "restaurants",
        description="A built-in name, a catalogue, a domain file, a PyDial *-rules.json or a "
        "folder of MultiWOZ databases.",
    )
    env: int | None = Field(
        None, ge=1, le=6, description="Use the benchmark's rules and this environment, 1 to 6."
    )
    gym: str | None = Field(
        None, description="A Gymnasium environment with discrete actions, in place of dialogue."
    )
    seed: int = Field(0, ge=0, lt=2**32, description="Seeds everything random.")
    rater_error: float = Field(
        0.0, ge=0, le=0.5, description="The share of simulated ratings that are wrong."
    )
    policy: Literal[
        "shared-dqn", "dqn", "ppo", "acer", "reinforce", "actor", "gp-sarsa", "handcrafted"
    ] = Field("shared-dqn", description="What chooses the agent's actions.")
    exploration: str = Field("tume", description=choices.DESCRIPTION)
    reward: Literal["active-gp", "true", "ask-all", "agreed", "su", "offline-rnn", "none"] = Field(
        "active-gp", description="Where a dialogue's success comes from."
    )
    shaping: Literal["adversarial", "none"] = Field("adversarial", description="Per-turn shaping.")

    corpus: Path | None = Field(
        None,
        description="Human dialogues: MultiWOZ, WOZ 2.0 or ConvLab's unified format.",
    )

    host: str = Field("127.0.0.1", description="The address to listen on.")
    port: int = Field(8000, ge=0, le=65535, description="The port to listen on; 0 picks one.")
    data_dir: Path = Field(Path("askless-data"), description="Where everything is kept.")
    database: str | None = Field(
        None, description="A postgresql:// URL, in place of SQLite in the data directory."
    )
    run: Path | None = Field(None, description="Start from a folder written by `askless train`.")
    frozen: bool = Field(False, description="Neither learn nor explore.")
    no_warm_up: bool = Field(
        False, description="Start from nothing: no handcrafted stand-in and no prior."
    )
    allow_origin: list[str] = Field(
        [], description="Another site that may use or embed the chat, as https://example.com."
    )
    allow_host: list[str] = Field([], description="A host name by which this server is reached.")
    trusted_proxy: list[str] = Field(
        [], description="The address or network of a proxy whose forwarded headers are believed."
    )
    max_connections: int = Field(4000, ge=1, description="Open sockets in all.")
    max_per_address: int = Field(
        100, ge=1, description="Open sockets from one address other than loopback."
    )
    max_rate: float = Field(200, gt=0, description="Frames a second that one socket is served.")
    idle_timeout: float = Field(900, gt=0, description="Seconds of silence that end a dialogue.")
    retention_days: float | None = Field(
        None, gt=0, description="Delete dialogues and their labels after this many days."
    )

    @field_validator("exploration")
    @classmethod
    def _know_the_exploration(cls, exploration: str) -> str:
        return choices.checked(exploration)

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
    return checked_settings(**{**filed, **_variables(), **given})


def checked_settings(**values: object) -> Settings:
    """Return settings of these values alone, whatever the environment holds."""
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        problems = (": ".join([*map(str, found["loc"]), found["msg"]]) for found in error.errors())
        raise InputError("Bad setting. " + "; ".join(problems)) from error


def _variables() -> dict[str, object]:
    # Importing it takes a quarter of the time of `askless --help`.
    from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsError

    class Variables(BaseSettings, Settings):  # type: ignore[misc]
        pass

    try:
        return EnvSettingsSource(Variables, env_prefix="ASKLESS_")()
    except SettingsError as error:
        raise InputError(
            f'Bad setting: {error}. In a variable a list is JSON, as ["a", "b"].'
        ) from error
