// The address holds all that is on show, as in `#agent=ann&verdict=failed&run=3&step=7`. Only
// opening a run adds to the history, and closing it takes that back.

export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function addressOf(view) {
  const query = new URLSearchParams(Object.entries(view).filter(([, value]) => value != null && value !== ""));
  return location.href.split("#")[0] + (`${query}` && `#${query}`);
}

let pendingStep;

export function rewriteAddress(view) {
  clearTimeout(pendingStep);
  history.replaceState(history.state, "", addressOf(view));
}

// Browsers limit how often an address may change, and a held key would pass that limit.
export function noteStep(step) {
  const { run } = readAddress();
  clearTimeout(pendingStep);
  pendingStep = setTimeout(() => readAddress().run === run && rewriteAddress({ ...readAddress(), step }), 150);
}

export function enterRun(run) {
  history.pushState({ cameFromList: true }, "", addressOf({ ...readAddress(), run, step: null }));
}

export function leaveRun() {
  clearTimeout(pendingStep);
  if (history.state?.cameFromList) history.back();
  else rewriteAddress({ ...readAddress(), run: null, step: null });
}
