// The card of one term: its proposal, the box for another meaning, and its example rows.
import { TERMS_ONLY, byId, counted, element } from "./parts.js";

const box = byId("target");
export let question = null;
export let chosen = -1; // the example that an answer is for, or -1 for all rows

export const isEditing = () => !box.hidden;
export const chosenText = () => question.examples[chosen]?.text ?? null;
export const offered = () => (isEditing() ? box.value : proposal());

const proposal = () => question.examples[chosen]?.answer ?? question.proposal;

export function showQuestion(next) {
  question = next;
  byId("question").hidden = !question;
  byId("done").hidden = Boolean(question);
  showBox(false);
  if (!question) return;
  const forms = question.forms.length > 1 ? ` · typed as ${question.forms.join(", ")}` : "";
  byId("reason").textContent = question.reason;
  byId("reason").className = `chip ${question.reason === "your answer" ? "good" : "warning"}`;
  byId("count").textContent = question.rows ? counted(question.rows, "row") + forms : "not in this export";
  byId("term").textContent = question.label;
  byId("examples").replaceChildren(...question.examples.map(example));
  byId("correct").hidden = TERMS_ONLY || question.examples.length === 0;
  choose(-1);
}

function example(row, index) {
  const line = (className, mark, [before, term, after]) =>
    element("span", { className }, before, element("mark", { className: mark, hidden: !term }, term), after);
  return element(
    "li",
    { className: row.own ? "own" : "", onclick: () => choose(index === chosen ? -1 : index) },
    element("kbd", {}, String(index + 1)),
    line("source typed", "", row.source),
    line("clean", "good", row.clean),
  );
}

export function choose(index) {
  if (!question || (TERMS_ONLY && index >= 0) || index < -1 || index >= question.examples.length) return;
  chosen = index;
  [...byId("examples").children].forEach((row, other) => row.classList.toggle("chosen", other === index));
  byId("proposal").textContent = proposal() ?? "stays as typed";
  byId("proposal").className = proposal() === null ? "unchanged" : "";
  byId("scope").className = index < 0 ? "" : "one";
  byId("scope").textContent =
    index < 0
      ? `Your answer is for all rows.${question.examples.length && !TERMS_ONLY ? " Pick a row to answer for it alone." : ""}`
      : `Your answer is for row ${index + 1} only. Pick it again for all rows.`;
  if (isEditing()) box.focus();
}

export function showBox(isShown) {
  if (isShown && !isEditing()) box.value = proposal() ?? question.label;
  byId("proposal").hidden = isShown;
  box.hidden = !isShown;
  if (!isShown) return box.blur();
  box.focus();
  box.select();
}
