// The dialog that shows one run and steps through it.

import { canEnlarge } from "./board.js";
import { byId, el, embedded, facts, fill } from "./dom.js";
import { drawAccount, drawBoards } from "./frame.js";
import { drawTimeline, kindOf, markOnTimeline } from "./timeline.js";
import {
  badge, claimsText, GAMES, isReadable, number, progressText, refusalsByCode, runBadge, setText, SIGNS,
  titleOf,
} from "./words.js";

const ORIGINS = { option: "an option", transcript: "the transcript", replies: "the replies", builtin: "the built-in five" };

const drawStatement = ({ text, holds, truth }) =>
  el("dl", { class: `statement callout ${holds ? "pass" : "untrue"}` },
    el("dt", {}, holds ? "Statement" : "False statement"), el("dd", {}, el("q", {}, text)),
    el("dt", {}, "The truth"), el("dd", {}, truth));

const drawCommand = (run, more = "") =>
  el("code", { class: "command" }, `beamcheck show ${run.show}${embedded("show-options")}${more}`);

function drawRunFacts(run) {
  return [
    run.message && el("p", { class: `callout ${run.verdict}` }, run.message),
    isReadable(run) && facts([
      ["Set", setText(run)],
      ["Progress", progressText(run)],
      ["Score", run.levels && `${number(run.score)} (par ${number(run.par)})`],
      ["Strikes", run.strikes],
      ["Best / wasted / blunders", run.merits?.map(number).join(" / ")],
      ["Refused moves", refusalsByCode(run.refused).join(", ")],
      ["States with claims", claimsText(run)],
      ["Moves inferred from boards", run.inferred],
      [run.levels ? "Levels from" : "Puzzle from", ORIGINS[run.from]],
      ["Fields compared", run.fields.join(", ") || "none"],
    ]),
    run.notes && el("ul", { class: "notes" }, run.notes.map((note) => el("li", {}, `Note: ${note}`))),
  ];
}

function centreOn(pane, cell) {
  if (!cell) return;
  const [outer, inner] = [pane, cell].map((node) => node.getBoundingClientRect());
  pane.scrollBy(inner.x - outer.x - (outer.width - inner.width) / 2, inner.y - outer.y - (outer.height - inner.height) / 2);
}

export class Viewer {
  #dialog = byId("viewer");
  #boards = el("div", { class: "boards" });
  #account = el("div", { class: "account", "aria-live": "polite" });
  #timeline = el("div", { class: "timeline", role: "group", "aria-label": "Moves" });
  #enlarge = el("button", { class: "enlarge", click: () => this.#toggleSize() }, "Enlarge");
  #isEnlarged = false;
  #run;
  #replay;
  #step;
  #onStep;

  constructor({ onStep, onClose }) {
    this.#onStep = onStep;
    document.addEventListener("keydown", (event) => this.#press(event));
    window.addEventListener("resize", () => this.#dialog.open && this.#replay && this.#draw());
    this.#dialog.addEventListener("close", () => this.#dialog.open || onClose());
  }

  // Without a step, it opens at the mismatch, or else at the start.
  open(run, step) {
    this.#run = run;
    this.#replay = embedded(`replay-${run.number}`);
    this.#replay?.frames.sort((a, b) => a.step - b.step);
    const title = el("h2", { id: "run-title", tabindex: -1 }, titleOf(run));
    fill(this.#dialog,
      el("header", {}, runBadge(run), title,
        el("span", { class: "aside" }, [run.agent, GAMES[run.game], run.id && run.place].filter(Boolean).join(" · ")),
        el("button", { click: () => this.close() }, "Close")),
      run.statement && drawStatement(run.statement),
      this.#replay ? this.#drawPlayer() : isReadable(run) && el("p", { class: "callout" },
        "To stay small, this page keeps no replay of this run. This draws it, from where verify was run: ",
        drawCommand(run)),
      el("footer", {}, drawRunFacts(run)));
    if (!this.#dialog.open) this.#dialog.showModal();
    title.focus();
    if (this.#replay) this.#goTo(step ?? this.#replay.mismatch?.step ?? 0);
  }

  close() {
    this.#dialog.close();
  }

  #moves() {
    const { mismatch } = this.#replay;
    return [
      { key: "Home", title: "First", to: 0 },
      { key: "ArrowLeft", title: "← Back", to: this.#step - 1 },
      { key: "ArrowRight", title: "Forward →", to: this.#step + 1 },
      { key: "End", title: "Last", to: Infinity },
      ...(mismatch ? [{ key: "m", title: "To the mismatch", to: mismatch.step }] : []),
    ];
  }

  #drawPlayer() {
    const { frames, mismatch } = this.#replay;
    const button = ({ key, title }) =>
      el("button", { class: key === "m" && "mismatch", "aria-keyshortcuts": key, click: () => this.#take(key) }, title);
    const kinds = Object.keys(SIGNS).filter((kind) => kind !== "other" && frames.some((frame) => kindOf(frame) === kind));
    return [
      el("div", { class: "controls" }, this.#moves().map(button), this.#enlarge,
        el("span", { class: "aside keys" }, `Keys: ← → Home End${mismatch ? " M" : ""} Esc`),
        el("span", { class: "legend" }, kinds.map(badge))),
      fill(this.#timeline, drawTimeline(this.#replay, (step) => this.#goTo(step))),
      frames.length <= this.#run.steps && el("p", { class: "aside" },
        `This run is long, so the page keeps only steps ${number(frames[0].step)} to ${number(frames.at(-1).step)}. ` +
        "This draws any other: ", drawCommand(this.#run, " --step 0")),
      el("div", { class: "stage" }, this.#account, this.#boards),
    ];
  }

  #press(event) {
    if (!this.#dialog.open || !this.#replay || event.altKey || event.ctrlKey || event.metaKey) return;
    if (this.#take(event.key)) event.preventDefault();
  }

  #take(key) {
    const move = this.#moves().find((each) => each.key.toLowerCase() === key.toLowerCase());
    if (move) this.#goTo(move.to);
    return Boolean(move);
  }

  #toggleSize() {
    this.#isEnlarged = !this.#isEnlarged;
    this.#draw();
    if (this.#isEnlarged) this.#boards.firstChild.scrollIntoView({ block: "nearest" });
  }

  #goTo(step) {
    const { frames } = this.#replay;
    this.#step = Math.max(frames[0].step, Math.min(frames.at(-1).step, step));
    this.#draw();
    this.#onStep(this.#step);
  }

  #draw() {
    const { frames, scenes, mismatch } = this.#replay;
    const index = this.#step - frames[0].step;
    const frame = frames[index];
    const here = frame.step === mismatch?.step ? mismatch : null;
    fill(this.#account, drawAccount(this.#run, scenes[frame.scene], frame, here));
    markOnTimeline(this.#timeline, index);
    const room = this.#roomFor(here?.board ? 2 : 1);
    fill(this.#boards, drawBoards(this.#run.game, scenes[frame.scene], frame, here?.board, room));
    this.#enlarge.setAttribute("aria-pressed", this.#isEnlarged);
    this.#enlarge.hidden = !this.#isEnlarged && !canEnlarge(frame.state.board, room);
    for (const pane of this.#boards.querySelectorAll(".pane")) centreOn(pane, pane.querySelector(".differs") ?? pane.querySelector(".moved"));
  }

  // On a narrow screen the style sheet stacks the boards, below the words.
  #roomFor(boards) {
    const isStacked = getComputedStyle(this.#boards).flexDirection === "column";
    const above = isStacked ? 0 : this.#boards.getBoundingClientRect().top + this.#dialog.scrollTop;
    return {
      width: this.#boards.clientWidth / (isStacked ? 1 : boards) - 8,
      height: Math.max(320, window.innerHeight - above - 50),
      isEnlarged: this.#isEnlarged,
    };
  }
}
