// The leaderboard: a card for each group of agents that can be compared.

import { excessChart } from "./chart.js";
import { byId, el, fill, svg } from "./dom.js";
import { MEANINGS } from "./summary.js";
import { counted, decimal, FALSE_STATEMENT, GAMES, number, percent, refusalsByCode, sum } from "./words.js";

// Those who can be compared with nobody share a card for their game.
function groupsOf(standings) {
  const groups = new Map();
  for (const standing of standings) {
    const key = `${standing.game} ${standing.rank && standing.group}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(standing);
  }
  return [...groups.values()];
}

function groupRemark({ game, rank, group, sets }) {
  if (!game) return "Nothing of these agents’ could be read.";
  const [setups, order] = game === "reflection"
    ? ["puzzles", "mean strikes"] : ["levels", "levels solved, then excess over par"];
  if (sets) {
    return `Ranked by the share of attempts that pass and are complete, then by ${order}. ` +
      `Each of the ${counted(sets, "set")} weighs the same, and one that was not played is failed. ` +
      "Ranges are 95% intervals, and a lead over the next row is clear if a paired test over the sets says so.";
  }
  if (!rank) return `Not ranked: nobody else played the same ${setups}, so these figures cannot be compared.`;
  return (group > 1 ? `On other ${setups}, so not ranked against those above. ` : "") +
    `Ranked by the share of all attempts that pass and are complete, then by ${order}.`;
}

function completionCell({ completionRate: rate, completionLow: low, completionHigh: high }) {
  const x = (share) => 5 + 90 * share;
  return el("td", { class: "completion" },
    el("b", {}, percent(rate)),
    svg("svg", { width: 100, height: 12, "aria-hidden": true },
      svg("path", { class: "track", d: `M${x(0)} 6H${x(1)}` }),
      svg("path", { class: "interval", d: `M${x(low)} 6H${x(high)}` }),
      svg("circle", { cx: x(rate), cy: 6, r: 4 })),
    el("small", {}, `${percent(low)}–${percent(high)}`));
}

const figureCell = (...content) => el("td", { class: "figure" }, content);

const excessCell = ({ meanExcess, meanStrikes, excessLow, excessHigh }) =>
  figureCell(decimal(meanExcess ?? meanStrikes),
    excessLow != null && el("small", {}, `${decimal(excessLow)}–${decimal(excessHigh)}`));

// A button that opens the runs behind a count. Each row has `narrow`, which knows whose they are.
const opening = (row, wanted, text, kind = "") =>
  el("button", { class: `link ${kind}`, click: () => row.narrow(wanted) }, text);

const countCell = (row, count, wanted, text = number(count)) =>
  (count > 0 ? figureCell(opening(row, wanted, text)) : el("td", { class: "figure none" }, text));

function agentCell(row) {
  const warning = (count, noun, only) => count > 0 && opening(row, { only }, counted(count, noun), `warning ${only}`);
  return el("th", { scope: "row", class: "name" },
    opening(row, {}, row.agent, "agent"),
    row.aheadOfNext != null && el("small", { class: "lead" }, row.aheadOfNext ? "clear lead" : "no clear lead"),
    warning(row.repeatedIds, "repeated id", "repeats"),
    warning(row.copies, "copied run", "copies"),
    warning(row.falseStatements, FALSE_STATEMENT, "untrue"));
}

function refusalsCell(row) {
  const cell = countCell(row, sum(Object.values(row.refused)), { only: "refused" });
  cell.title = refusalsByCode(row.refused).join(", ");
  return cell;
}

// The columns that a tier has too.
const figureColumns = ({ game, sets }) => [
  ["Complete (95% interval)", completionCell],
  game !== "reflection" && ["Levels", (row) => figureCell(decimal(row.meanLevelsSolved))],
  [game === "reflection" ? "Strikes" : "Excess", excessCell],
  sets && ["Sets", (row) => countCell(row, row.setsPlayed, { only: "sets" }, `${number(row.setsPlayed)}/${number(row.sets)}`)],
  ["attempts", (row) => countCell(row, row.attempts, {})],
  ["successes", (row) => countCell(row, row.complete, { only: "complete" })],
].filter(Boolean);

function table(kind, columns, rows) {
  const head = ([title, cell]) =>
    el("th", { scope: "col", class: cell(rows[0]).matches(".figure") && "figure" }, title);
  return el("div", { class: "scroll" }, el("table", { class: kind },
    el("thead", {}, el("tr", {}, columns.map(head))),
    el("tbody", {}, rows.map((row) => el("tr", {}, columns.map(([, cell]) => cell(row)))))));
}

const agentsTable = (group) => table("ranking", [
  ["Rank", (row) => figureCell(number(row.rank))],
  ["Agent", agentCell],
  ...figureColumns(group[0]),
  ...Object.keys(MEANINGS).map((verdict) => [verdict, (row) => countCell(row, row[verdict], { verdict })]),
  ["Claimed states", (row) => countCell(row, row.checked, { only: "claims" })],
  ["Refused moves", refusalsCell],
], group);

function tiersTable(group) {
  const rows = group[0].tiers.flatMap(({ tier }, index) => group.map(({ agent, tiers, narrow }) =>
    ({ ...tiers[index], agent, narrow: (wanted) => narrow({ ...wanted, tier }) })));
  return rows.length > 0 && [el("h3", {}, "By tier"), table("tiers", [
    ["Tier", (row) => el("td", { class: "name" }, row.tier)],
    ["Agent", (row) => el("th", { scope: "row", class: "name" }, opening(row, {}, row.agent))],
    ...figureColumns(group[0]),
  ], rows)];
}

export function drawAgents({ rows, total }, narrowRuns) {
  const withRuns = (row) => ({ ...row, narrow: (wanted) => narrowRuns({ agent: row.agent, game: row.game, ...wanted }) });
  const card = (group) => el("div", { class: "card" },
    el("h2", {}, GAMES[group[0].game] ?? "No known game"),
    el("p", { class: "aside" }, groupRemark(group[0])),
    agentsTable(group),
    tiersTable(group),
    excessChart(group));
  fill(byId("agents"), groupsOf(rows.map(withRuns)).map(card),
    total > rows.length && el("p", { class: "aside" },
      `These are the first ${number(rows.length)} of ${number(total)} standings. --summary writes them all.`));
}
