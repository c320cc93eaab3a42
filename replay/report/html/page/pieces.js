// What each glyph looks like, in a cell that runs from -20 to 20 each way.

import { svg } from "./dom.js";

export const CELL = 40;
const SLASH = "M-13 13 13-13";
const BACKSLASH = "M-13-13 13 13";

export const shape = (kind, d) => svg("path", { class: kind, d });
export const disc = (kind, r) => svg("circle", { class: kind, r });
const fixedMirror = (d) => [shape("mount", "M-17-17h34v34h-34z"), shape("mirror fixed", d)];

const COMMON_PIECES = {
  ".": () => null,
  "/": () => shape("mirror", SLASH),
  "\\": () => shape("mirror", BACKSLASH),
};

const PIECES = {
  "laser-reflect": {
    ...COMMON_PIECES,
    "#": () => shape("wall", "M-18-18h36v36h-36z"),
    "{": () => fixedMirror(SLASH),
    "}": () => fixedMirror(BACKSLASH),
    "*": () => disc("lit", 3.5),
    T: () => [disc("target", 12), disc("bullseye", 5)],
    S: () => disc("source", 7),
  },
  reflection: {
    ...COMMON_PIECES,
    "|": () => shape("mirror", "M0-15V15"),
    "-": () => shape("mirror", "M-15 0H15"),
    "#": () => shape("solid", "M-11-11h22v22h-22z"),
    L: () => shape("solid", "M-13-13V13H13z"),
    7: () => shape("solid", "M-13-13H13V13z"),
    J: () => shape("solid", "M13-13V13H-13z"),
    F: () => shape("solid", "M-13 13V-13H13z"),
    O: () => disc("hole", 12),
    "@": () => [disc("warp", 14), shape("swirl", "M0 0a2 2 0 0 1 4 0a4 4 0 0 1-8 0a6 6 0 0 1 12 0a8 8 0 0 1-8 8")],
  },
};

// A claimed board can hold any character.
export const drawPiece = (game, glyph) => (PIECES[game][glyph] ?? (() => svg("text", { class: "stray" }, glyph)))();

export const drawLock = () => shape("lock", "M10-13h8v6h-8zM12-13v-2a2 2 0 0 1 4 0v2");

export function drawSource(heading) {
  const turns = ["right", "down", "left", "up"].indexOf(heading);
  return svg("path", { class: "source", d: "M-12-9H2L13 0 2 9H-12z", transform: `rotate(${90 * turns})` });
}
