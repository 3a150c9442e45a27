"""Reports: tables and line charts, as text or as one HTML file that works offline."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Final, NamedTuple, Protocol

from plotly import graph_objects
from plotly.offline import get_plotlyjs

from askless.server.reports.intervals import Estimate

_STYLE: Final = """
body { font: 15px/1.5 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(32rem, 100%), 1fr)) }
section { grid-column: 1 / -1; overflow-x: auto; margin-bottom: 1.5rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .9rem; border-bottom: 1px solid #ddd; text-align: left }
"""


class Part(Protocol):
    def html(self) -> str: ...


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def markdown(self) -> str:
        widths = [max(map(len, column)) for column in zip(self.header, *self.rows, strict=True)]
        lines = (self.header, ["-" * width for width in widths], *self.rows)
        ruled = (f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
        return "\n".join([self.title, "", *ruled])

    def html(self) -> str:
        def row(cells: Sequence[str], tag: str) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        rows = row(self.header, "th") + "".join(row(cells, "td") for cells in self.rows)
        return f"<section><h2>{escape(self.title)}</h2><table>{rows}</table></section>"


class Chart(NamedTuple):
    """`lines` maps each line's name to its points, from x to y with its interval."""

    title: str
    x_title: str
    y_title: str
    lines: Mapping[str, Mapping[float, Estimate]]
    log_x: bool = False
    dots: bool = False

    def html(self) -> str:
        figure = graph_objects.Figure()
        for name, points in self.lines.items():
            margins = [point.margin for point in points.values()]
            figure.add_scatter(
                name=escape(name),
                mode="markers" if self.dots else None,
                x=list(points),
                y=[point.mean for point in points.values()],
                error_y={"array": margins, "thickness": 1} if any(margins) else None,
            )
        figure.update_layout(
            title=escape(self.title),
            xaxis={"title": self.x_title, "type": "log" if self.log_x else "linear"},
            yaxis={"title": self.y_title},
            template="plotly_white",
        )
        return str(figure.to_html(full_html=False, include_plotlyjs=False, default_height=380))


def write_report(path: Path, title: str, parts: Sequence[Part]) -> None:
    path.write_text(
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{_STYLE}</style><script>{get_plotlyjs()}</script>"
        f"<h1>{escape(title)}</h1><main>{''.join(part.html() for part in parts)}</main></html>",
        encoding="utf-8",
    )
