// The controls that narrow the list. Each has the id of its key in the address.

import { COLLATOR } from "./columns.js";
import { byId, el, fill } from "./dom.js";
import { FALSE_STATEMENT, GAMES, hasFalseStatement, refusedCount, VERDICTS } from "./words.js";

const KINDS_OF_RUN = {
  complete: ["pass and are complete", (run) => run.verdict === "pass" && run.complete],
  incomplete: ["pass but are not complete", (run) => run.verdict === "pass" && !run.complete],
  untrue: ["end with a false statement", hasFalseStatement],
  claims: ["have claims", (run) => run.checked > 0],
  refused: ["have refused moves", (run) => refusedCount(run) > 0],
  copies: ["copy an earlier run", (run) => run.isCopy],
  repeats: ["repeat an id", (run) => run.repeatsId],
  sets: ["are on a known set", (run) => run.set != null],
  unranked: ["count for nobody", (run) => run.agent == null],
  replay: ["have a replay", (run) => run.hasReplay],
};

function mentions(run, text) {
  const sought = text.trim().toLowerCase();
  return [run.id, run.agent, run.place, run.message, run.statement?.text,
    hasFalseStatement(run) ? FALSE_STATEMENT : null, ...run.notes ?? []]
    .some((each) => each?.toLowerCase().includes(sought));
}

const namedByThemselves = (values) =>
  [...new Set(values)].filter((value) => value != null).sort(COLLATOR.compare).map((value) => [value, value]);

export class Filters {
  #tests;
  #runsByAgent;

  constructor(runs, standings, runsByAgent) {
    // A run whose game cannot be told counts against each that its agent played.
    const played = new Set(standings.map(({ game, agent }) => `${game} ${agent}`));
    this.#runsByAgent = runsByAgent;
    this.#tests = {
      search: mentions,
      verdict: (run, verdict) => (verdict === "failed" ? run.verdict !== "pass" : run.verdict === verdict),
      agent: (run, agent) => run.agent === agent,
      game: (run, game) => (run.game ? run.game === game : played.has(`${game} ${run.agent}`)),
      tier: (run, tier) => run.tier === tier,
      only: (run, kind) => Object.hasOwn(KINDS_OF_RUN, kind) && KINDS_OF_RUN[kind][1](run),
    };
    const tiers = standings.flatMap((row) => row.tiers.map(({ tier }) => tier));
    Object.entries({
      verdict: [["failed", "did not pass"], ...VERDICTS.map((verdict) => [verdict, verdict])],
      agent: namedByThemselves(runsByAgent.keys()),
      game: Object.entries(GAMES),
      tier: namedByThemselves(tiers),
      only: Object.entries(KINDS_OF_RUN).map(([kind, [words]]) => [kind, words]),
    }).forEach(([id, options]) =>
      fill(byId(id), [["", "all"], ...options].map(([value, words]) => el("option", { value }, words))));
    byId("tier").parentNode.hidden = tiers.length === 0;
  }

  read() {
    return Object.fromEntries(Object.keys(this.#tests).map((id) => [id, byId(id).value]));
  }

  // A value that no run has becomes an option too, or the control would say "all".
  set(view) {
    for (const id of Object.keys(this.#tests)) {
      const [control, value] = [byId(id), view[id] ?? ""];
      if (control.options && ![...control.options].some((option) => option.value === value)) {
        control.append(el("option", { value }, value));
      }
      if (control.value !== value) control.value = value;
    }
  }

  matching(runs, view) {
    const wanted = Object.entries(this.#tests).filter(([id]) => view[id]);
    return runs.filter((run) => wanted.every(([id, test]) => test(run, view[id])));
  }

  runsOf(agent) {
    return this.#runsByAgent.get(agent) ?? 0;
  }
}
