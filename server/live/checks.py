"""What is settled and refused before a server or learner starts."""

from askless.agent.domain.catalogue import Reading
from askless.agent.errors import InputError
from askless.agent.exploration.choices import is_file
from askless.server.learning.run_folder import POLICY_FILE, SETTINGS_FILE
from askless.server.live.web.guard import is_loopback
from askless.server.logs import log
from askless.server.settings import Settings, load_settings


def settle(settings: Settings) -> Settings:
    """Refuse what cannot work live, and take from a run what the settings leave open."""
    if settings.reward in ("true", "agreed"):
        raise InputError(
            f"--reward {settings.reward} needs the true success of simulated users, which a server "
            "cannot know. Use active-gp or ask-all."
        )
    if settings.policy == "handcrafted" and (settings.run or settings.no_warm_up):
        flag = "--run" if settings.run else "--no-warm-up"
        raise InputError(f"--policy handcrafted cannot be combined with {flag}")
    if settings.gym:
        raise InputError("--gym is for training: a Gymnasium task cannot be served")
    if settings.run is None:
        return settings
    if not (settings.run / POLICY_FILE).is_file():
        raise InputError(f"--run {settings.run} has no {POLICY_FILE}; `askless train` writes one")
    trained = load_settings(settings.run / SETTINGS_FILE)
    if trained.gym:
        raise InputError(f"--run {settings.run} is a Gymnasium run, which cannot be served")
    open_names = {"domain", "policy", "exploration"} - settings.model_fields_set
    if "exploration" in open_names and is_file(trained.exploration):
        raise InputError(
            f"--run {settings.run} was trained with the code in {trained.exploration}. Give "
            "--exploration yourself, with that file or a built-in name."
        )
    return settings.model_copy(update=trained.model_dump(include=open_names))


def check_disclosure(settings: Settings, reading: Reading) -> None:
    """Say which columns anyone can ask about, and refuse to publish a guess at them."""
    domain = reading.domain
    reachable = not is_loopback(settings.host) or settings.allow_host or settings.trusted_proxy
    if domain.inferred and reachable:
        raise InputError(
            f"Serving {settings.domain} beyond this machine needs a domain file that lists its "
            "public columns. Write one with `askless domain init` and give it as --domain."
        )
    for each in reading.parts.values() or [reading]:
        _tell(each)


def _tell(reading: Reading) -> None:
    domain = reading.domain
    columns = ", ".join(dict.fromkeys(reading.headings.values()))
    log.info("%s %s. Users can be told: %s.", domain.size, domain.plural, columns)
    for heading, reason in reading.withheld.items():
        log.info("Withheld: %s (%s).", heading, reason)
    for note in reading.notes:
        log.info("%s", note)
