// Puts the page together, and keeps it in step with its address.

import { enterRun, leaveRun, noteStep, readAddress, rewriteAddress } from "./address.js";
import { drawAgents } from "./agents.js";
import { byId, el, embedded, fill } from "./dom.js";
import { Filters } from "./filters.js";
import { RunList } from "./runs.js";
import { drawSummary } from "./summary.js";
import { Viewer } from "./viewer.js";
import { counted } from "./words.js";

const totals = embedded("totals");
const standings = embedded("standings");
const runs = embedded("rows").map(([late, cells]) =>
  ({ ...cells, ...late, hasReplay: byId(`replay-${late.number}`) !== null }));

const filters = new Filters(runs, standings.rows, new Map(embedded("runs-by-agent")));
const viewer = new Viewer({ onStep: noteStep, onClose: () => readAddress().run && leaveRun() });
const list = new RunList(runs, totals.runs, filters, (run) => {
  enterRun(run.number);
  followAddress();
});
drawSummary(totals, (wanted) => list.narrow(wanted));
drawAgents(standings, (wanted) => list.narrow(wanted));

function whyMissing(asked) {
  return /^[1-9]\d*$/.test(asked) && asked <= totals.runs
    ? `Run ${asked} was left out of this page, to keep it small.`
    : `There is no run ${asked}: this report has ${counted(totals.runs, "run")}.`;
}

function followAddress() {
  const { run: asked, step, ...view } = readAddress();
  const run = runs.find((each) => `${each.number}` === asked);
  list.show(view);
  fill(byId("notice"), asked && !run && el("p", { class: "callout unmet" }, whyMissing(asked)));
  if (run) return viewer.open(run, step == null ? null : Math.trunc(step) || 0);
  if (asked) rewriteAddress(view);
  viewer.close();
  if (asked) byId("notice").scrollIntoView({ block: "center" });
}

window.addEventListener("popstate", followAddress);
followAddress();
