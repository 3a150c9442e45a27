"""The chat in a terminal."""

from contextlib import suppress

from rich.console import Console
from rich.prompt import Confirm
from rich.text import Text

from askless.clients.client import Client
from askless.clients.protocol import ProtocolError, System


def chat(url: str) -> None:
    """Hold one dialogue. It ends with a goodbye or with the input."""
    console = Console(soft_wrap=True)
    with Client(url) as client:
        console.print("This chat is recorded. Say goodbye or press Ctrl-D to leave.", style="dim")
        _show(console, client.start())
        with suppress(EOFError, KeyboardInterrupt):
            while client.ended is None:
                if text := console.input("[bold]You:[/] ").strip():
                    try:
                        _show(console, client.say(text))
                    except ProtocolError as error:
                        console.print(Text(str(error), style="red"))
        with suppress(EOFError, KeyboardInterrupt):
            if client.end().ask:
                client.rate(Confirm.ask("Did that help?", console=console))
                console.print("Thank you, your answer is saved.")


def _show(console: Console, reply: System) -> None:
    console.print(Text.assemble(("Askless: ", "bold cyan"), reply.text))
    if reply.suggestions:
        console.print(Text("  " + " · ".join(reply.suggestions), style="dim"))
