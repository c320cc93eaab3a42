// A run's moves in a row, each marked with its grade.

import { el } from "./dom.js";
import { SIGNS } from "./words.js";

export const kindOf = (frame) => (frame.refusal ? "refused" : frame.mark ?? "other");

export function moveText({ step, move }) {
  if (step === 0) return "the start";
  return move?.text ?? "a malformed action";
}

export function drawTimeline({ frames, mismatch }, goTo) {
  return frames.map((frame, index) => {
    const kind = kindOf(frame);
    const isFalse = Boolean(frame.falseFields) || frame.step === mismatch?.step;
    const words = [`Step ${frame.step}: ${moveText(frame)}`, kind !== "other" && kind, isFalse && "mismatch"];
    const title = words.filter(Boolean).join(", ");
    const classes = [kind, isFalse && "false", index > 0 && frame.scene !== frames[index - 1].scene && "new-level"];
    return el("button",
      { class: classes.filter(Boolean).join(" "), title, "aria-label": title, tabindex: -1, click: () => goTo(frame.step) },
      SIGNS[kind]);
  });
}

export function markOnTimeline(timeline, index) {
  timeline.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const mark = timeline.children[index];
  mark.setAttribute("aria-current", "step");
  timeline.scrollLeft = mark.offsetLeft - timeline.clientWidth / 2;
}
