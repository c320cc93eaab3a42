// One state of a run: its board or boards, and the words beside them.

import { differingCells, drawBoard, sizeOf } from "./board.js";
import { el, facts } from "./dom.js";
import { kindOf, moveText } from "./timeline.js";
import { badge, counted, number } from "./words.js";

// `room` is the pixels that one board may take, unless it is enlarged.
export function drawBoards(game, scene, frame, claimed, room) {
  const rows = frame.state.board;
  const figure = (caption, board) => el("figure", {}, el("figcaption", {}, caption),
    el("div", { class: "pane" }, drawBoard({ game, scene, room, ...board })));
  if (!claimed) {
    const caption = scene.edges ? "Board and clues" : `Level ${frame.scene}${scene.name && `: ${scene.name}`}`;
    return figure(caption, { rows, frame, label: `The board: ${rows.join(" ")}` });
  }
  const shared = { size: sizeOf(rows, claimed), differing: differingCells(rows, claimed) };
  return [
    figure("Claimed", { ...shared, rows: claimed, label: `The claimed board: ${claimed.join(" ")}` }),
    figure("True", { ...shared, rows, frame, label: `The true board: ${rows.join(" ")}` }),
  ];
}

function laserFacts({ state, toGo }) {
  return [
    ["Phase", state.phase], ["Edits", state.edits], ["Edits to go", toGo ?? "no solution"], ["Score", state.score],
    ["Beam ends at", state.beamEnd], ["Beam length", state.beamLength],
  ];
}

function reflectionFacts({ state, wrong, move }, { edges }) {
  const wanted = edges.find(({ name }) => name === move?.edge)?.clue;
  return [
    ["Phase", state.phase], ["Strikes", state.strikes],
    ["Wrong edges (✕)", `${wrong.length} of ${edges.length}`],
    ["Probe", state.probe && `${state.probe}; the clue is ${wanted}`],
  ];
}

function drawMismatch(run, { fields, words, board }, frame) {
  const row = (tag, ...cells) => el("tr", {}, cells.map((cell) => el(tag, {}, cell)));
  return el("div", { class: "callout mismatch" },
    el("h4", {}, badge("mismatch")),
    fields.length > 0 && el("table", {},
      row("th", "Field", "Claimed", "True"), fields.map(({ name, claimed, actual }) => row("td", name, claimed, actual))),
    words.map((text) => el("p", {}, text)),
    board && el("small", {}, `The boards differ in ${counted(differingCells(board, frame.state.board).length, "cell")}, dashed.`),
    fields.length + words.length === 0 && el("p", {}, run.message));
}

const drawAlsoFalse = ({ alsoFalse, falseFields }) => el("div", { class: "callout mismatch" },
  el("h4", {}, "Also false here"), (alsoFalse ?? falseFields).map((text) => el("p", {}, text)));

export function drawAccount(run, scene, frame, mismatch) {
  const kind = kindOf(frame);
  return [
    el("h3", {}, el("small", {}, `Step ${number(frame.step)} of ${number(run.steps)}`), el("code", {}, moveText(frame))),
    kind !== "other" && el("p", {}, badge(kind), " ",
      frame.refusal && [el("code", {}, frame.state.error), ": ", frame.refusal],
      frame.better && ["Better (ringed): ", el("code", {}, frame.better.text)]),
    mismatch && drawMismatch(run, mismatch, frame),
    (mismatch ? frame.alsoFalse : frame.falseFields) && drawAlsoFalse(frame),
    frame.words && el("blockquote", {}, el("small", {}, "The agent said"), frame.words),
    facts(scene.edges ? reflectionFacts(frame, scene) : laserFacts(frame)),
  ];
}
