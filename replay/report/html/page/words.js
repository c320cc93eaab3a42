// Numbers and runs in words, and the badges.

import { el } from "./dom.js";

export const number = (value) => value?.toLocaleString("en") ?? "–";
export const decimal = (value) => value?.toFixed(2) ?? "–";
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const range = (length) => Array.from({ length }, (_, index) => index);

// Only all is 100%, and only none is 0%.
export const percent = (share) =>
  `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(100 * share))) : 100 * share}%`;

export const GAMES = { "laser-reflect": "Laser Reflect", reflection: "Reflection" };
export const VERDICTS = ["mismatch", "unreadable", "unmet", "pass"];
export const SIGNS = {
  pass: "✓", mismatch: "≠", unmet: "!", unreadable: "?",
  best: "▲", wasted: "●", blunder: "▼", probe: "◎", strike: "!", disarm: "✓", refused: "✕", other: "·",
};

export const badge = (kind) =>
  el("span", { class: `badge ${kind}` }, el("span", { "aria-hidden": true }, SIGNS[kind], " "), kind);

// A pass with nothing to check must not look like one that was checked.
const isBarePass = (run) => run.verdict === "pass" && run.checked === 0;
export const runBadge = (run) =>
  isBarePass(run) ? el("span", { class: "badge bare" }, "pass, no claim checked") : badge(run.verdict);

export const FALSE_STATEMENT = "false statement";
export const hasFalseStatement = (run) => run.statement?.holds === false;
export const statementBadge = (run) => hasFalseStatement(run) && el("span", { class: "badge untrue" }, FALSE_STATEMENT);

export const refusalsByCode = (refused) => Object.entries(refused).map(([code, times]) => `${code} ${number(times)}`);

export const isReadable = (run) => run.verdict !== "unreadable";
export const titleOf = (run) => (run.id || run.place) + (run.epoch == null ? "" : `, epoch ${run.epoch}`);
export const refusedCount = (run) => run.refused && sum(Object.values(run.refused));
export const claimsText = (run) => (isReadable(run) ? `${number(run.checked)} of ${number(run.steps + 1)}` : "–");
export const setText = (run) => (run.tier ? `${run.set} (${run.tier})` : run.set);

export function progressText(run) {
  if (!isReadable(run)) return "–";
  if (run.complete) return "complete";
  return run.levels ? `${run.solved} of ${counted(run.levels, "level")}` : `${run.edgesRight} of ${run.edges} edges`;
}
