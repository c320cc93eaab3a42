// The columns of the list of runs, and how they sort.

import { el } from "./dom.js";
import {
  claimsText, counted, hasFalseStatement, isReadable, progressText, refusedCount, runBadge, setText,
  statementBadge, titleOf, VERDICTS,
} from "./words.js";

export const COLLATOR = new Intl.Collator("en", { numeric: true });

function remarkOf(run) {
  const { message, statement, notes = [] } = run;
  if (hasFalseStatement(run)) {
    return [run.verdict === "mismatch" && el("div", {}, message),
      el("div", {}, el("q", {}, statement.text)), el("div", {}, `The truth: ${statement.truth}`)];
  }
  const others = notes.length - (message ? 0 : 1);
  return el("div", {},
    message ?? (notes[0] && `note: ${notes[0]}`), others > 0 && ` (+${counted(others, "note")})`);
}

const progressOf = (run) =>
  (isReadable(run) ? run.complete + (run.levels ? run.solved / run.levels : run.edgesRight / run.edges) : null);

// `key` is what a column sorts by, and what it shows unless there is a `cell`.
export const RUN_COLUMNS = [
  { title: "#", kind: "figure none", key: (run) => run.number },
  { title: "Run", kind: "name title", key: titleOf, cell: (run, link) => el("a", link, titleOf(run)) },
  { title: "Agent", kind: "name", key: (run) => run.agent, cell: (run) => run.agent ?? el("em", {}, "nobody") },
  { title: "Verdict", kind: "verdict", cell: (run) => [runBadge(run), statementBadge(run)],
    key: (run) => 2 * VERDICTS.indexOf(run.verdict) + !hasFalseStatement(run) },
  { title: "Set", key: (run) => run.set, cell: (run) => setText(run) ?? "–" },
  { title: "Progress", key: progressOf, cell: progressText },
  { title: "Steps", kind: "figure", key: (run) => run.steps },
  { title: "Claimed states", kind: "figure", key: (run) => run.checked, cell: claimsText },
  { title: "Refused", kind: "figure", key: refusedCount },
  { title: "Excess", kind: "figure", key: (run) => run.excess },
  { title: "Strikes", kind: "figure", key: (run) => run.strikes },
  { title: "Remarks", kind: "remark", cell: remarkOf,
    key: (run) => run.message ?? (hasFalseStatement(run) ? run.statement.text : run.notes?.[0]) },
];

// Blanks come last whichever way a column is sorted.
export function compareKeys(a, b, direction) {
  if (a == null || b == null) return (a == null) - (b == null);
  return direction * (typeof a === "string" ? COLLATOR.compare(a, b) : a - b);
}
