// Puts the page together, and keeps the address (`#run=3&step=7`) and the viewer in step.

const totals = embedded("totals");
const runs = embedded("rows").map(([position, agent, cells]) =>
  ({ ...cells, number: position, agent, filmed: byId(`film-${position}`) !== null }));

const list = new RunList(runs, totals.runs);
drawSummary(totals, (wanted) => list.narrow(wanted));
drawAgents(embedded("standings"), (wanted) => list.narrow(wanted));

// Browsers limit how often an address may change, and a held key would pass that limit.
let pendingAddress;
const viewer = new Viewer((run, step) => {
  const write = () => history.replaceState(null, "", run ? `#run=${run.number}&step=${step}` : "#");
  clearTimeout(pendingAddress);
  if (run) pendingAddress = setTimeout(write, 150);
  else write();
});

function followAddress() {
  clearTimeout(pendingAddress);
  const asked = new URLSearchParams(location.hash.slice(1));
  const run = runs.find((each) => each.number === Number(asked.get("run")));
  if (run) viewer.open(run, Math.trunc(asked.get("step")) || 0);
  else viewer.close();
}

window.addEventListener("hashchange", followAddress);
followAddress();
