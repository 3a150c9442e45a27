"""The experiment on adversarial rewards in several domains."""

import typer

commands = typer.Typer()
