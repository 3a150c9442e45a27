"""The experiments on learned intrinsic rewards."""

import typer

commands = typer.Typer()
