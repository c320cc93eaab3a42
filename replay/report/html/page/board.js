// A board in SVG. Where the beam goes and which edges are wrong both come with the frame.

import { svg } from "./dom.js";
import { CELL, disc, drawLock, drawPiece, drawSource, shape } from "./pieces.js";
import { range } from "./words.js";

const MARGIN_PIXELS = 20;
const ENLARGED_PIXELS = 44;

const centre = ([row, col]) => `${CELL * col} ${CELL * row}`;
const placed = (at, ...children) => svg("g", { transform: `translate(${centre(at)})` }, children);
const outline = (kind, at) => placed(at, shape(kind, "M-19-19h38v38h-38z"));

const cellsOf = (rows) => rows.flatMap((text, row) => [...text].map((glyph, col) => ({ glyph, at: [row, col] })));
export const sizeOf = (...boards) => ({
  rows: Math.max(...boards.map((rows) => rows.length)),
  cols: Math.max(...boards.flat().map((text) => [...text].length)),
});

export function differingCells(first, second) {
  const { rows, cols } = sizeOf(first, second);
  return range(rows).flatMap((row) => {
    const [a, b] = [first, second].map((board) => [...board[row] ?? ""]);
    return range(cols).filter((col) => a[col] !== b[col]).map((col) => [row, col]);
  });
}

function drawGrid({ rows, cols }) {
  const [width, height, edge] = [CELL * cols, CELL * rows, -CELL / 2];
  const lines = [
    ...range(rows).slice(1).map((row) => `M${edge} ${edge + CELL * row}h${width}`),
    ...range(cols).slice(1).map((col) => `M${edge + CELL * col} ${edge}v${height}`),
  ];
  return [svg("rect", { class: "floor", x: edge, y: edge, width, height }), shape("lines", lines.join(""))];
}

// The numbers keep their size on the screen, so on a large board there are fewer. They stand outside
// a puzzle's clues, and make way for a level's source and target.
function drawNumbers({ rows, cols }, { edges, source, target }, pixel) {
  const every = [1, 2, 5, 10].find((cells) => cells * CELL >= 22 * pixel) ?? 20;
  const gap = (edges ? -1.45 : -0.5) - 11 * pixel / CELL;
  const isTaken = (at) => !edges && [source, target].some((end) => centre(end) === centre(at.map((x) => Math.max(-1, Math.floor(x)))));
  const label = (at, index) => index % every === 0 && !isTaken(at) &&
    placed(at, svg("text", { class: "index", "font-size": 12 * pixel }, index));
  return [range(rows).map((row) => label([row, gap], row)), range(cols).map((col) => label([gap, col], col))];
}

function drawBeam(lines) {
  const d = lines.map((corners) => `M${corners.map(centre).join("L")}`).join("");
  const jumps = lines.slice(1).map((line, index) => `M${centre(lines[index].at(-1))}L${centre(line[0])}`);
  return [shape("glow", d), shape("beam", d), jumps.map((jump) => shape("jump", jump))];
}

function drawEdge({ name, at, clue }, frame) {
  const isWrong = frame?.wrong.includes(name);
  const isProbed = frame?.state.probe && frame.move.edge === name;
  return placed(at, svg("g", { class: `edge clue-${clue[0]}${isWrong ? " wrong" : ""}${isProbed ? " probed" : ""}` },
    svg("rect", { x: -18, y: -17, width: 36, height: 34, rx: 5 }),
    svg("text", { class: "edge-name", y: -9 }, name),
    svg("text", { y: 6 }, clue),
    isWrong && svg("g", { class: "cross", transform: "translate(15 -14)" }, disc("", 5), shape("", "M-2-2l4 4m0-4l-4 4"))));
}

function drawEnds({ source, heading, target }, isInside) {
  return [placed(source, drawSource(heading)), !isInside(target) && placed(target, drawPiece("laser-reflect", "T"))];
}

function drawMove({ move, better, state }, isInside) {
  return [
    state.locked?.map((at) => placed(at, drawLock())),
    better && placed([better.row, better.col], disc("better", 17)),
    state.error !== "out_of_bounds" && move && isInside([move.row, move.col]) && outline("moved", [move.row, move.col]),
  ];
}

// A ring of cells holds the clues, or the source and the target, and a margin holds the numbers.
function cellPixels({ rows, cols }, { width, height, isEnlarged }) {
  const fitting = Math.min((width - MARGIN_PIXELS) / (cols + 2), (height - MARGIN_PIXELS) / (rows + 2), 96);
  return isEnlarged ? Math.max(ENLARGED_PIXELS, fitting) : Math.max(2, fitting);
}

export const canEnlarge = (rows, room) => cellPixels(sizeOf(rows), room) < 0.8 * ENLARGED_PIXELS;

// A claimed board has no `frame`: it is drawn from its glyphs alone.
export function drawBoard({ game, scene, rows, label, frame, room, size = sizeOf(rows), differing = [] }) {
  const isInside = ([row, col]) => row >= 0 && row < size.rows && col >= 0 && col < size.cols;
  const pixel = CELL / cellPixels(size, room);
  const corner = -1.5 * CELL - MARGIN_PIXELS * pixel;
  const [width, height] = [size.cols, size.rows].map((cells) => CELL * (cells + 0.5) - corner);
  return svg("svg",
    { class: "board", viewBox: [corner, corner, width, height].join(" "), width: Math.floor(width / pixel),
      height: Math.floor(height / pixel), role: "img", "aria-label": label },
    drawGrid(size),
    drawNumbers(size, scene, pixel),
    differing.map((at) => outline("differs", at)),
    frame?.beam && drawBeam(frame.beam),
    cellsOf(rows).filter(({ glyph }) => glyph !== ".").map(({ glyph, at }) => placed(at, drawPiece(game, glyph))),
    scene.edges ? scene.edges.map((edge) => drawEdge(edge, frame)) : drawEnds(scene, isInside),
    frame && drawMove(frame, isInside));
}
