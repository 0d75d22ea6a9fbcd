// The questions: one term at a time, and one key to answer.
import { openEditor } from "./editor.js";
import { byId, call, counted, element } from "./parts.js";

let question = null;
let chosen = -1; // the example that an answer is for, or -1 for all rows
let busy = false;

function say(text, isError = false) {
  Object.assign(byId("message"), { textContent: text, hidden: !text, className: isError ? "error" : "" });
}

// One step at a time, so that a key never answers a question that is not yet on the screen.
async function step(work) {
  if (busy) return;
  busy = true;
  document.body.ariaBusy = "true";
  say("");
  try {
    await work();
  } catch (error) {
    say(error.message, true);
  } finally {
    busy = false;
    document.body.ariaBusy = "false";
  }
}

const send = (action, body) => step(async () => render(await call(action, body)));

function render(view) {
  question = view.question;
  byId("file").textContent = view.file;
  byId("settled").textContent = `${view.settled.toLocaleString("en")} of ${counted(view.rows, "row")} settled`;
  Object.assign(byId("bar"), { max: view.rows, value: view.settled });
  byId("open").textContent = `${view.open.toLocaleString("en")} open`;
  byId("answers").textContent = counted(view.answers, "answer");
  byId("undo").disabled = view.answers === 0;
  byId("next").replaceChildren(...view.next.map(listItem));
  byId("recent").replaceChildren(...view.recent.map(listItem));
  byId("question").hidden = !question;
  byId("done").hidden = Boolean(question);
  if (!question) return;

  const forms = question.forms.length > 1 ? ` · typed as ${question.forms.join(", ")}` : "";
  byId("reason").textContent = question.reason;
  byId("count").textContent = counted(question.rows, "row") + forms;
  byId("term").textContent = question.label;
  byId("proposal").textContent = question.proposal ?? "stays as typed";
  byId("proposal").className = question.proposal === null ? "unchanged" : "";
  byId("examples").replaceChildren(...question.examples.map(example));
  showBox(false);
  choose(-1);
}

function example(row, index) {
  const line = (className, [before, term, after]) =>
    element("span", { className }, before, element("mark", {}, term), after);
  return element(
    "li",
    { className: row.own ? "own" : "", onclick: () => choose(index === chosen ? -1 : index) },
    element("kbd", {}, String(index + 1)),
    line("source", row.source),
    line("clean", row.clean),
  );
}

function listItem(item) {
  const open = () => {
    closeSearch();
    if (item.key) send("show", { key: item.key });
    else if (item.text !== null) correct(item.text);
  };
  const detail = item.outcome ?? (item.rows ? counted(item.rows, "row") : "");
  const parts = [element("span", {}, item.label), element("small", {}, detail)];
  return element("li", {}, element("button", { onclick: open }, ...parts));
}

function choose(index) {
  if (!question || index < -1 || index >= question.examples.length) return;
  chosen = index;
  [...byId("examples").children].forEach((row, other) => row.classList.toggle("chosen", other === index));
  byId("scope").className = index < 0 ? "" : "one";
  byId("scope").textContent =
    index < 0
      ? "Your answer is for all rows. Press a row's number to answer for that one only."
      : `Your answer is for row ${index + 1} only. Press 0 for all rows.`;
}

function decide(target) {
  send("decide", { key: question.key, target, text: question.examples[chosen]?.text ?? null });
}

function showBox(isShown) {
  byId("proposal").hidden = isShown;
  byId("target").hidden = !isShown;
  if (!isShown) return byId("target").blur();
  byId("target").value = question.proposal ?? question.label;
  byId("target").focus();
  byId("target").select();
}

function correct(number) {
  const save = async (body) => render(await call("correct", { ...body, key: question?.key }));
  step(async () => (await openEditor(number, save)) || say("Every text is corrected."));
}

function run(action, notice) {
  step(async () => {
    say(notice);
    say((await call(action)).message);
  });
}

// Tell whether the results now shown are for what is in the box.
async function search() {
  const query = byId("search").value.trim();
  const found = query && (await call("search", { query }).catch((error) => say(error.message, true)));
  if (query !== byId("search").value.trim()) return false;
  byId("results").hidden = !found;
  byId("lists").hidden = Boolean(found);
  if (!found) return false;
  byId("found-terms").replaceChildren(...found.terms.map(listItem));
  byId("found-count").textContent = `In ${counted(found.rows, "row")}`;
  byId("found-texts").replaceChildren(...found.texts.map(listItem));
  return true;
}

function closeSearch() {
  byId("search").value = "";
  byId("search").blur();
  search();
}

const buttons = {
  accept: () => decide(byId("target").hidden ? question.proposal : byId("target").value),
  keep: () => decide(null),
  edit: () => showBox(true),
  identifier: () => decide("<id>"),
  sensitive: () => decide("<sensitive>"),
  skip: () => send("skip", { key: question.key }),
  correct: () => correct(question.examples[Math.max(chosen, 0)].text),
  label: () => correct(null),
  undo: () => send("undo"),
  export: () => run("export", "Exporting…"),
  build: () => run("build", "Building the model…"),
};
for (const [id, action] of Object.entries(buttons)) byId(id).onclick = action;

// After a click, Enter should accept the proposal, and not press that button again.
document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());

byId("search").oninput = search;
byId("search").onkeydown = async ({ key, isComposing }) => {
  if (key === "Escape") closeSearch();
  if (key !== "Enter" || isComposing) return;
  // The results on the screen may still be those of an earlier letter.
  if (await search()) byId("results").querySelector("button")?.click();
};
byId("target").onkeydown = ({ key, repeat, isComposing }) => {
  if (key === "Escape") showBox(false);
  if (key === "Enter" && !repeat && !isComposing) decide(byId("target").value);
};

document.onkeydown = (event) => {
  const key = event.key.toLowerCase();
  const isOwnKey = event.target.matches("input") || (event.target.matches("button") && key === "enter");
  if (isOwnKey || byId("editor").open || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = document.querySelector(`[data-key~="${CSS.escape(key)}"]`);
  if (button) {
    if (!event.repeat && !button.closest("[hidden]")) button.click();
  } else if (key === "/") byId("search").focus();
  else if (key === "escape") choose(-1);
  else if (key === "arrowdown") choose(chosen + 1);
  else if (key === "arrowup") choose(chosen - 1);
  else if (/^\d$/.test(key)) choose(Number(key) - 1);
  else return;
  event.preventDefault();
};

window.onhashchange = () => send("show");
send("show");
