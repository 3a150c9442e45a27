"""Grids of numbers, drawn side by side on one colour scale."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from plotly.subplots import make_subplots


class Heatmaps(NamedTuple):
    """`maps` gives each panel's rows from the top. A cell that is None is left grey."""

    title: str
    maps: Mapping[str, Sequence[Sequence[float | None]]]

    def html(self) -> str:
        figure = make_subplots(cols=len(self.maps), subplot_titles=list(map(escape, self.maps)))
        for column, rows in enumerate(self.maps.values(), start=1):
            figure.add_heatmap(z=rows, coloraxis="coloraxis", row=1, col=column)
            figure.update_yaxes(scaleanchor=f"x{column}", row=1, col=column)
        figure.update_xaxes(visible=False, constrain="domain")
        figure.update_yaxes(visible=False, constrain="domain", autorange="reversed")
        figure.update_layout(
            title=escape(self.title),
            coloraxis={"colorscale": "Viridis", "cmin": 0},
            plot_bgcolor="#ccc",
        )
        plot = figure.to_html(full_html=False, include_plotlyjs=False, default_height=400)
        return f"<section>{plot}</section>"
