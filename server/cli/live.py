"""`askless serve`, `learn`, `chat` and `simulate`."""

import gc
from typing import Annotated, Final

import typer

from askless.agent.errors import InputError
from askless.clients.client import DEFAULT_URL
from askless.server.cli import labels
from askless.server.cli.options import AsJson, report, with_settings
from askless.server.settings import Settings

commands = typer.Typer()
commands.add_typer(labels.commands, name="labels")

Url = Annotated[str, typer.Option(help="The server's socket.")]

_LEARNING: Final = (
    *("domain", "data_dir", "database", "run", "no_warm_up", "env", "seed", "corpus"),
    *("policy", "exploration", "reward", "shaping"),
)
_LIMITS: Final = ("max_connections", "max_per_address", "max_rate", "idle_timeout")
_ACCESS: Final = ("allow_origin", "allow_host", "trusted_proxy")


@commands.command()
@with_settings("host", "port", *_LEARNING, "frozen", *_ACCESS, *_LIMITS, "retention_days")
def serve(settings: Settings) -> None:
    """Serve the chat and the console, and learn from those who talk."""
    # Starting makes many objects and little garbage. Once it runs, the server collects by itself.
    gc.disable()
    from askless.agent.domain.load import read_source
    from askless.server.live.checks import check_disclosure, settle
    from askless.server.logs import log_to_stderr

    log_to_stderr()
    settings = settle(settings)
    reading = read_source(settings.domain)
    check_disclosure(settings, reading)
    from askless.server.live.serve import serve

    serve(settings, reading.domain)


@commands.command()
@with_settings(*_LEARNING)
def learn(settings: Settings) -> None:
    """Learn for the servers that share a PostgreSQL store."""
    if not settings.database:
        raise InputError("`askless learn` needs --database. With SQLite, `serve` learns by itself.")
    if settings.policy == "handcrafted":
        raise InputError("--policy handcrafted does not learn")
    from askless.server.learning.live.alone import learn_alone
    from askless.server.live.checks import settle

    learn_alone(settle(settings))


@commands.command()
def chat(url: Url = DEFAULT_URL) -> None:
    """Talk to a server in the terminal."""
    from askless.clients import terminal

    terminal.chat(url)


@commands.command()
@with_settings("domain", "env", "seed", "rater_error", "corpus")
def simulate(
    settings: Settings,
    url: Url = DEFAULT_URL,
    users: Annotated[int, typer.Option(min=1, max=2000, help="Sockets open at once.")] = 10,
    dialogues: Annotated[int, typer.Option(min=1, help="Dialogues in all.")] = 100,
    text: Annotated[bool, typer.Option("--text", help="Type sentences, not acts.")] = False,
    study: Annotated[
        str | None, typer.Option(help="Take part in this study: type, and follow its task cards.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Send simulated users and raters to a server. Its domain and env are the defaults."""
    from askless.clients.protocol import ProtocolError
    from askless.clients.simulated import remote
    from askless.clients.simulated.rater import rate
    from askless.clients.simulated.remote_population import population_for
    from askless.server.progress import progress

    given = settings.model_dump(include={"domain", "env", "corpus"}, exclude_unset=True)
    population = population_for(
        remote.read_status(url), **given, seed=settings.seed, text=text, study=study
    )
    try:
        with progress("Simulating", dialogues) as advance:
            visits = remote.send_users(
                url,
                population,
                lambda truth, rng: rate(truth, settings.rater_error, rng),
                users=users,
                dialogues=dialogues,
                seed=settings.seed,
                on_visit=lambda: advance(1),
            )
    except ProtocolError as error:
        hint = " Another --seed sends other participants." * (error.code == "study_done")
        raise InputError(f"The server refused a simulated user: {error}{hint}") from error
    result = remote.summarise(visits)
    summary = (
        f"In {dialogues} dialogues: {result['success']:.1%} success, "
        f"reward {result['reward']:.2f}, {result['turns']:.1f} turns. "
        f"{result['questions']} users were asked for a rating."
    )
    if "f1" in result:
        summary += (
            f" Inform F1 {result['f1']:.2f}, {result['acts_per_turn']:.1f} acts a turn, "
            f"{result['hang_ups']:.1%} hung up."
        )
    report({**result, "successes": [visit.success for visit in visits]}, as_json, summary)
