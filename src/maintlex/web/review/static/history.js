// All the answers, to search, change or remove.
import { byId, call, confirmed, counted, element } from "./parts.js";

const PAGE = 50;
const dialog = byId("history");
let most, actions;

export const summary = (answer) =>
  answer.key ? `${answer.label} → ${answer.outcome}` : `${answer.outcome} “${answer.label}”`;

// `given` has the functions `open` and `forget`, which each take an answer.
export async function openHistory(given) {
  actions = given;
  byId("history-search").value = "";
  await list(PAGE);
  dialog.showModal();
}

async function list(wanted) {
  const query = byId("history-search").value;
  const { found, answers } = await call("answers", { query, most: wanted });
  if (query !== byId("history-search").value) return;
  most = wanted;
  byId("history-error").textContent = "";
  byId("history-count").textContent = counted(found, "answer");
  byId("history-list").replaceChildren(...answers.map(item));
  byId("history-more").hidden = found <= answers.length;
}

function item(answer) {
  const change = () => {
    dialog.close();
    actions.open(answer);
  };
  const remove = async () => {
    if (!(await confirmed("Remove this answer?", "Remove", summary(answer)))) return;
    await actions.forget(answer);
    await list(most);
    byId("history-search").focus();
  };
  const button = (name, onclick) =>
    element("button", { className: "link", ariaLabel: `${name} ${answer.label}`, onclick }, name);
  const words = element(
    "div",
    {},
    element("span", { className: "typed" }, answer.label),
    " → ",
    element("span", { className: "outcome" }, answer.outcome),
    element("small", {}, answer.detail),
  );
  return element("li", {}, words, button("Change", change), button("Remove", () => remove().catch(fail)));
}

function fail(error) {
  byId("history-error").textContent = error.message;
}

byId("history-search").oninput = () => list(PAGE).catch(fail);
byId("history-more").onclick = () => list(most + PAGE).catch(fail);
byId("history-close").onclick = () => dialog.close();
