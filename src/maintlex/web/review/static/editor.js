// Correcting one whole text: a box under each token.
import { byId, call, counted, element } from "./parts.js";

const dialog = byId("editor");
const boxes = () => [...byId("tokens").querySelectorAll("input")];
let shown, onSave, saving;

// Open a text, or without a number one text after another. `save` sends each correction.
export async function openEditor(number, save) {
  const view = await call("text", { text: number });
  if (view.text === null) {
    dialog.close();
    return false;
  }
  shown = { ...view, goesOn: number === null };
  onSave = save;
  byId("editor-about").textContent =
    `${counted(view.rows, "row")} · ${counted(view.corrected, "text")} corrected so far`;
  byId("editor-error").textContent = "";
  byId("tokens").replaceChildren(...view.tokens.map(column));
  refresh();
  if (!dialog.open) dialog.showModal();
  boxes()[0].select();
  return true;
}

function column(token, index) {
  const box = element("input", { value: shown.targets[index], oninput: refresh, spellcheck: false });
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

async function save() {
  if (saving) return;
  saving = true;
  try {
    await onSave({ text: shown.text, tokens: shown.tokens, targets: boxes().map((box) => box.value) });
    if (shown.goesOn) await openEditor(null, onSave);
    else dialog.close();
  } catch (error) {
    byId("editor-error").textContent = error.message;
  } finally {
    saving = false;
  }
}

byId("save").onclick = save;
byId("close").onclick = () => dialog.close();
dialog.onkeydown = (event) => {
  event.stopPropagation();
  const index = boxes().indexOf(event.target);
  if (index < 0 || event.repeat || event.isComposing) return;
  if (event.key === "Enter") save();
  else if (event.altKey && event.code === "KeyJ") {
    merge(boxes().findIndex((box, other) => other > index && box.value));
  } else return;
  event.preventDefault();
};
