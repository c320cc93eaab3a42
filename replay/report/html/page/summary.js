// The headline, and how much was checked.

import { byId, el, fill } from "./dom.js";
import { badge, counted, FALSE_STATEMENT, number } from "./words.js";

export const MEANINGS = {
  pass: "every claim holds",
  mismatch: "a claim is false",
  unmet: "a requirement is not met",
  unreadable: "could not be checked",
};

function headline({ runs, pass, complete, unreadable, barePasses }) {
  if (unreadable === runs) return "Nothing could be checked";
  const completed = `${number(complete)} ${complete === 1 ? "was" : "were"} completed`;
  if (pass < runs) return `${number(runs - pass)} of ${counted(runs, "run")} did not pass; ${completed}`;
  const bare = barePasses === runs ? " with no claim checked" : "";
  if (runs === 1) return `The run passed${bare}, ${complete ? "and was" : "but was not"} completed`;
  return `All ${number(runs)} runs passed${bare}; ${completed}`;
}

function coverage({ checked, states, barePasses, noted }) {
  return [
    `${number(checked)} of ${counted(states, "state")} had claims to check.`,
    barePasses > 0 && ` ${counted(barePasses, "run")} passed with no claim at all.`,
    noted > 0 && ` Notes on ${counted(noted, "run")} say what was skipped or assumed.`,
  ];
}

export function drawSummary(totals, narrowRuns) {
  const tile = (verdict) =>
    el("button",
      { class: `tile ${verdict}`, disabled: totals[verdict] === 0, click: () => narrowRuns({ verdict }) },
      el("strong", {}, number(totals[verdict])), badge(verdict), el("small", {}, MEANINGS[verdict]));
  const callout = (count, only, words) => count > 0 && el("p", { class: `callout ${only}` },
    el("button", { class: "link", click: () => narrowRuns({ only }) }, `${counted(count, "run")} ${words}.`));
  fill(byId("summary"),
    el("h2", {}, headline(totals)),
    el("p", {}, coverage(totals), " ", totals.pass < totals.runs &&
      el("button", { class: "link failed", click: () => narrowRuns({ verdict: "failed" }) }, "List those that did not pass.")),
    callout(totals.falseStatements, "untrue", `ended with a ${FALSE_STATEMENT}`),
    callout(totals.unranked, "unranked", "had no init in the server’s log, and counted for nobody"),
    el("div", { class: "tiles" }, Object.keys(MEANINGS).map(tile)));
}
