// The list of runs. Only one page of it is in the document at a time.

import { addressOf, rewriteAddress } from "./address.js";
import { compareKeys, RUN_COLUMNS } from "./columns.js";
import { byId, el, fill } from "./dom.js";
import { counted, isReadable, number } from "./words.js";

const PAGE_SIZE = 50;

function boundsText(runs, total) {
  const replays = runs.filter((run) => run.hasReplay).length;
  return [
    runs.length < total && `This page lists ${number(runs.length)} of ${number(total)} runs, failures first; ` +
      "the figures above count them all, and --report csv lists them all. ",
    runs.some((run) => isReadable(run) && !run.hasReplay) &&
      `To stay small, it keeps replays of ${counted(replays, "run")}, failures first. ` +
      "Open any other for the command that draws it.",
  ];
}

const isPlainClick = (event) => !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);

export class RunList {
  #runs;
  #total;
  #filters;
  #onOpen;
  #columns;
  #view;

  constructor(runs, total, filters, onOpen) {
    this.#runs = runs;
    this.#total = total;
    this.#filters = filters;
    this.#onOpen = onOpen;
    this.#columns = RUN_COLUMNS.filter(({ key }) => runs.some((run) => key(run) != null));
    fill(byId("run-heads"), el("tr", {}, this.#columns.map((column) =>
      el("th", { scope: "col", class: column.kind?.startsWith("figure") && "figure" },
        el("button", { click: () => this.#sortBy(column) }, column.title)))));
    fill(byId("bounds"), boundsText(runs, total));
    byId("runs").addEventListener("input", () => this.#change({ ...this.#view, ...filters.read(), page: null }));
    byId("earlier").addEventListener("click", () => this.#turnPage(-1));
    byId("later").addEventListener("click", () => this.#turnPage(1));
  }

  // It is left alone if nothing changed, so that the link to a run that closes has the focus again.
  show(view) {
    this.#filters.set(view);
    if (this.#view && addressOf(view) === addressOf(this.#view)) return;
    const { column, direction } = this.#order(view);
    const matches = this.#filters.matching(this.#runs, view)
      .sort((a, b) => compareKeys(column.key(a), column.key(b), direction) || a.number - b.number);
    const page = Math.max(1, Math.min(Math.trunc(view.page) || 1, Math.ceil(matches.length / PAGE_SIZE)));
    this.#view = { ...view, page: page > 1 ? page : null };
    byId("run-heads").querySelectorAll("th").forEach((head, index) => {
      const order = direction > 0 ? "ascending" : "descending";
      head.setAttribute("aria-sort", this.#columns[index] === column ? order : "none");
    });
    this.#drawPage(matches, (page - 1) * PAGE_SIZE);
  }

  narrow(wanted) {
    this.#change({ ...wanted, sort: this.#view.sort });
    byId("runs").scrollIntoView();
    byId("runs").focus({ preventScroll: true });
  }

  #change(view) {
    this.show(view);
    rewriteAddress(this.#view);
    fill(byId("notice"));
  }

  // `sort` is a column's title, after a minus for descending order.
  #order({ sort }) {
    const titled = (title) => this.#columns.find((column) => column.title === title);
    const column = titled(sort?.replace(/^-/, ""));
    return { column: column ?? titled("Verdict"), direction: column && sort.startsWith("-") ? -1 : 1 };
  }

  #sortBy(wanted) {
    const { column, direction } = this.#order(this.#view);
    const sign = wanted === column && direction > 0 ? "-" : "";
    this.#change({ ...this.#view, sort: sign + wanted.title, page: null });
  }

  #turnPage(pages) {
    this.#change({ ...this.#view, page: (this.#view.page ?? 1) + pages });
    byId("runs").scrollIntoView();
  }

  #drawRow(run) {
    const click = (event) => {
      if (!isPlainClick(event)) return;
      event.preventDefault();
      this.#onOpen(run);
    };
    const link = { href: addressOf({ ...this.#view, run: run.number }), title: run.place, click };
    return el("tr", {}, this.#columns.map(({ title, kind, key, cell }) =>
      el("td", { class: kind, "data-title": title, "data-blank": key(run) == null },
        cell ? cell(run, link) : number(key(run)))));
  }

  #leftOutText() {
    const { agent } = this.#view;
    const count = agent
      ? this.#filters.runsOf(agent) - this.#filters.matching(this.#runs, { agent }).length
      : this.#total - this.#runs.length;
    return count > 0 && `${counted(count, "run")}${agent ? " of this agent’s" : ""} ` +
      `${count === 1 ? "was" : "were"} left out of this page, and may match.`;
  }

  #drawPage(matches, first) {
    const page = matches.slice(first, first + PAGE_SIZE);
    const end = first + page.length;
    fill(byId("run-rows"), page.map((run) => this.#drawRow(run)));
    fill(byId("shown"), page.length === 0 ? "No run matches"
      : `${number(first + 1)}–${number(end)} of ${counted(matches.length, "run")}`);
    fill(byId("left-out"), this.#leftOutText());
    byId("earlier").disabled = first === 0;
    byId("later").disabled = end === matches.length;
  }
}
