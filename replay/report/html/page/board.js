// A board in SVG. Where the beam goes and which edges are wrong both come with the frame.

const centre = ([row, col]) => `${CELL * col} ${CELL * row}`;
const placed = (at, ...children) => svg("g", { transform: `translate(${centre(at)})` }, children);
const outline = (kind, at) => placed(at, shape(kind, "M-19-19h38v38h-38z"));

const cellsOf = (rows) => rows.flatMap((text, row) => [...text].map((glyph, col) => ({ glyph, at: [row, col] })));
const sizeOf = (...boards) => ({
  rows: Math.max(...boards.map((rows) => rows.length)),
  cols: Math.max(...boards.flat().map((text) => [...text].length)),
});

function differingCells(first, second) {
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

// On a large board the numbers are fewer and larger. They make way for the source and the target.
function drawNumbers({ rows, cols }, { source, target }) {
  const every = Math.ceil(Math.max(rows, cols) / 14);
  const isTaken = (at) => [source, target].some((end) => centre(end) === centre(at.map(Math.floor)));
  const label = (at, index) => index % every === 0 && !isTaken(at) &&
    placed(at, svg("text", { class: "index", "font-size": 12 * every }, index));
  const gap = -0.5 - 0.3 * every;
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
    svg("rect", { x: -16, y: -14, width: 32, height: 28, rx: 5 }),
    svg("text", { class: "edge-name", y: -7 }, name),
    svg("text", { y: 5 }, clue),
    isWrong && svg("g", { class: "cross", transform: "translate(14 -12)" }, disc("", 5), shape("", "M-2-2l4 4m0-4l-4 4"))));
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

// A claimed board has no `frame`: it is drawn from its glyphs alone.
function drawBoard({ game, scene, rows, label, frame, size = sizeOf(rows), differing = [] }) {
  const isInside = ([row, col]) => row >= 0 && row < size.rows && col >= 0 && col < size.cols;
  const margin = CELL * Math.max(1, Math.max(size.rows, size.cols) / 18);
  const corner = -CELL / 2 - margin;
  const viewBox = [corner, corner, CELL * size.cols + 2 * margin, CELL * size.rows + 2 * margin].join(" ");
  return svg("svg", { class: "board", viewBox, role: "img", "aria-label": label },
    drawGrid(size),
    !scene.edges && drawNumbers(size, scene),
    differing.map((at) => outline("differs", at)),
    frame?.beam && drawBeam(frame.beam),
    cellsOf(rows).filter(({ glyph }) => glyph !== ".").map(({ glyph, at }) => placed(at, drawPiece(game, glyph))),
    scene.edges ? scene.edges.map((edge) => drawEdge(edge, frame)) : drawEnds(scene, isInside),
    frame && drawMove(frame, isInside));
}

