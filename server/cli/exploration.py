"""The experiments on exploration bonuses."""

import typer

commands = typer.Typer()
