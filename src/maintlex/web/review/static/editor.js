// Correcting one whole text: a box under each token.
import { byId, call, confirmed, counted, element } from "./parts.js";

const dialog = byId("editor");
const boxes = () => [...byId("tokens").querySelectorAll("input")];
const isChanged = () => dialog.open && boxes().some((box, index) => box.value !== shown.targets[index]);
let shown, send, busy;

// Open a text, or without a number one text after another. `sender` records each answer.
export async function openEditor(number, sender) {
  const view = await call("text", { text: number });
  if (view.text === null) {
    dialog.close();
    return false;
  }
  shown = { ...view, goesOn: number === null };
  send = sender;
  const rows = view.rows ? counted(view.rows, "row") : "not in this export";
  byId("editor-about").textContent = `${rows} · ${counted(view.corrected, "text")} corrected so far`;
  byId("editor-error").textContent = "";
  byId("skip-text").hidden = !shown.goesOn;
  byId("tokens").replaceChildren(...view.tokens.map(column));
  refresh();
  if (!dialog.open) dialog.showModal();
  boxes()[0].focus();
  boxes()[0].select();
  return true;
}

function column(token, index) {
  const value = shown.targets[index];
  const box = element("input", { value, oninput: refresh, spellcheck: false, autocapitalize: "off" });
  const label = element("label", {}, element("span", {}, token), box);
  if (index === 0) return label;
  const join = element("button", { className: "join", tabIndex: -1, onclick: () => merge(index) }, "+");
  join.title = join.ariaLabel = `Merge ${token} with the word before`;
  return element("div", {}, join, label);
}

// A merge puts the whole form on its first token and leaves the others empty.
function merge(index) {
  const all = boxes();
  if (!all[index] || index === 0) return;
  const first = all.slice(0, index).findLast((box) => box.value) ?? all[0];
  first.value += all[index].value;
  all[index].value = "";
  first.focus();
  refresh();
}

function refresh() {
  for (const box of boxes()) box.size = Math.min(Math.max(box.value.length + 1, 3), 50);
  byId("preview").textContent = boxes().map((box) => box.value.trim()).filter(Boolean).join(" ");
}

async function answer(action, body) {
  if (busy) return;
  busy = true;
  try {
    await send(action, { text: shown.text, ...body });
    if (shown.goesOn) await openEditor(null, send);
    else dialog.close();
  } catch (error) {
    byId("editor-error").textContent = error.message;
  } finally {
    busy = false;
  }
}

async function leave(go) {
  const mayGo = !isChanged() || (await confirmed("Discard your changes?", "Discard", byId("preview").textContent));
  if (mayGo) go();
}

const save = () => answer("correct", { tokens: shown.tokens, targets: boxes().map((box) => box.value) });
const skip = () => leave(() => answer("skip-text"));
const close = () => leave(() => dialog.close());

byId("save").onclick = save;
byId("skip-text").onclick = skip;
byId("close").onclick = close;
// A phone's Back button asks to close it too.
dialog.oncancel = (event) => {
  event.preventDefault();
  close();
};
addEventListener("beforeunload", (event) => isChanged() && event.preventDefault());
dialog.onkeydown = (event) => {
  if (!dialog.open) return; // A box may keep the focus for a frame after its dialog has closed.
  event.stopPropagation();
  if (event.isComposing) return;
  const index = boxes().indexOf(event.target);
  let action;
  if (event.key === "Escape") action = close;
  else if (event.altKey && event.code === "KeyN" && shown.goesOn) action = skip;
  else if (index >= 0 && event.key === "Enter") action = save;
  else if (index >= 0 && event.altKey && event.code === "KeyJ") {
    action = () => merge(boxes().findIndex((box, other) => other > index && box.value));
  } else return;
  event.preventDefault();
  if (!event.repeat) action();
};
