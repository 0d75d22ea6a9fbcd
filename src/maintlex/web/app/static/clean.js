// Cleaning, with the first rows before and after.
import { byId, counted, element } from "../review/parts.js";
import { fill, offer, showJob, table } from "./parts.js";
import { act, chooseAmong, state } from "./state.js";

const boxes = [...byId("masks").querySelectorAll("input")];
const KINDS = boxes.map((box) => box.value);
const WORD = /(<[a-z]+>|[\p{L}\p{M}\p{N}]+)/u;

export function showClean() {
  const masked = state.choices.mask ?? KINDS;
  for (const box of boxes) box.checked = masked.includes(box.value) || masked.includes("all");
  offer("clean-download", "clean");
  const result = showJob("clean", () => act("start", { job: "clean" }));
  if (!result) return;
  const { changed, texts } = result.counts;
  byId("clean-count").textContent = `Changed ${changed.toLocaleString("en")} of ${counted(texts, "text")}. The first ones:`;
  fill("pairs", result.id, () => [
    table(["As typed", "Clean"], result.pairs.map(([typed, clean]) => [element("span", { className: "typed" }, typed), marked(typed, clean)])),
  ]);
}

function marked(typed, clean) {
  const old = new Set(typed.toLowerCase().split(WORD));
  return clean.split(WORD).map((part, at) => {
    const isNew = at % 2 && !old.has(part.toLowerCase());
    return isNew ? element("mark", { className: part[0] === "<" ? "" : "good" }, part) : part;
  });
}

for (const box of boxes) box.onchange = () => chooseAmong("mask", box.value, box.checked, KINDS);
