// Plots, drawn by the script that the plotly package ships.

import { h } from "../dom.js";
import { note, section } from "./parts.js";

const COLOURS = ["#1b9e83", "#d9822b", "#5b7fd6", "#b455a0", "#8a9a2b", "#c9514a"];
let loading = null;

const loadPlotly = () =>
  (loading ??= new Promise((onload) => document.head.append(h("script", { src: "plotly.js", onload }))));

export function plot(title, traces, xaxis, yaxis = { tickformat: ".0%", range: [0, 1.03] }) {
  if (!traces[0]?.x.length) return section(title, note("Nothing to show yet."));
  const area = h("div", { className: "plot", role: "img", ariaLabel: title });
  const style = getComputedStyle(document.documentElement);
  const axis = { gridcolor: style.getPropertyValue("--line"), zeroline: false, automargin: true };
  const layout = {
    margin: { t: 6, r: 10, b: 36, l: 44 },
    font: { color: style.getPropertyValue("--quiet"), family: style.fontFamily },
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    colorway: COLOURS,
    showlegend: traces.every((trace) => trace.name),
    xaxis: { ...axis, ...xaxis },
    yaxis: { ...axis, ...yaxis },
  };
  const config = { displayModeBar: false, responsive: true };
  loadPlotly().then(() => requestAnimationFrame(() => Plotly.newPlot(area, traces, layout, config)));
  return section(title, area);
}

export function band(x, estimates) {
  const [middle, low, high] = [0, 1, 2].map((at) => estimates.map((each) => each[at]));
  const edge = { x, mode: "lines", line: { width: 0 }, hoverinfo: "y" };
  return [
    { ...edge, y: low },
    { ...edge, y: high, fill: "tonexty", fillcolor: `${COLOURS[0]}33` },
    { x, y: middle, line: { color: COLOURS[0] }, hoverinfo: "x+y" },
  ];
}
