// Excess over par (or strikes): a histogram for each agent, on one axis.

import { el, svg } from "./dom.js";
import { counted, decimal, number, range, sum } from "./words.js";

const CHART = { fewestBins: 6, mostBins: 30, barHeight: 24, ticks: 10 };

function binned(spread, width, length) {
  const bins = new Array(length).fill(0);
  for (const [excess, runs] of spread) bins[Math.floor(excess / width)] += runs;
  return bins;
}

function histogram(standing, { width, length, x }) {
  const bins = binned(standing.spread, width, length);
  const [tallest, base] = [Math.max(...bins), CHART.barHeight + 1];
  const words = (bin) =>
    `${counted(bins[bin], "run")} at ${bin * width}${width > 1 ? `–${(bin + 1) * width - 1}` : ""}`;
  const bar = (bin) => {
    const height = Math.max(2, CHART.barHeight * bins[bin] / tallest);
    return svg("rect", { x: x(bin + 0.08), width: x(0.84), y: base - height, height, rx: 2 },
      svg("title", {}, words(bin)));
  };
  const used = range(length).filter((bin) => bins[bin] > 0);
  // It is the mean of these bars. On a suite, the table's is over the sets.
  const mean = standing.complete > 0 ? sum(standing.spread.map(([excess, runs]) => excess * runs)) / standing.complete : null;
  return [
    el("span", { class: "name" }, standing.agent),
    svg("svg", { height: base + 8, role: "img", "aria-label": used.map(words).join(", ") || "no runs" },
      svg("line", { x1: 0, x2: "100%", y1: base, y2: base }),
      used.map(bar),
      mean != null && svg("svg", { x: x((mean + 0.5) / width), y: base },
        svg("path", { class: "mean", d: "M0-1l5 8H-5z" }))),
    el("small", {}, mean == null ? "no complete run" : `mean ${decimal(mean)} over ${counted(standing.complete, "run")}`),
  ];
}

export function excessChart(group) {
  const excesses = group.flatMap(({ spread }) => spread.map(([excess]) => excess));
  if (excesses.length === 0) return null;
  const span = Math.max(CHART.fewestBins, 1 + excesses.reduce((a, b) => Math.max(a, b)));
  const width = Math.ceil(span / CHART.mostBins);
  const length = Math.ceil(span / width);
  const x = (bins) => `${100 * bins / length}%`;
  const ticks = range(length).filter((bin) => bin % Math.ceil(length / CHART.ticks) === 0);
  return el("figure", { class: "chart" },
    el("figcaption", {},
      el("b", {}, group[0].game === "reflection" ? "Strikes" : "Excess over par"),
      " in runs that pass and are complete. Lower is better; ▲ is the mean."),
    group.map((standing) => histogram(standing, { width, length, x })),
    svg("svg", { class: "axis", height: 16, "aria-hidden": true },
      ticks.map((bin) => svg("text", { x: x(bin + 0.5 / width), y: 11 }, number(bin * width)))));
}
