// The lists beside the question, and the search that takes their place.
import { TERMS_ONLY, byId, call, counted, element } from "./parts.js";

const box = byId("search");
let open, fail;

export function startSearch(opener, onError) {
  [open, fail] = [opener, onError];
}

export function showList(id, items) {
  byId(id).replaceChildren(...items.map(listItem));
}

function listItem(item) {
  const onclick = () => {
    closeSearch();
    open(item);
  };
  const detail = item.outcome ?? (item.rows ? counted(item.rows, "row") : "");
  const parts = [element("span", { className: "typed" }, item.label), element("small", {}, detail)];
  return element("li", {}, element("button", { onclick, title: item.detail ?? "" }, ...parts));
}

// Tell whether the results now shown are for what is in the box.
async function search() {
  const query = box.value.trim();
  const found = query && (await call("search", { query }).catch(fail));
  if (query !== box.value.trim()) return false;
  byId("results").hidden = !found;
  byId("lists").hidden = Boolean(found);
  if (!found) return false;
  byId("found-count").textContent = `In ${counted(found.rows, "row")}`;
  if (TERMS_ONLY) found.texts = [];
  for (const kind of ["terms", "answers", "texts"]) showList(`found-${kind}`, found[kind]);
  return true;
}

function closeSearch() {
  box.value = "";
  box.blur();
  search();
}

box.oninput = search;
box.onkeydown = async ({ key, isComposing }) => {
  if (key === "Escape") closeSearch();
  if (key !== "Enter" || isComposing) return;
  // The results on the screen may still be those of an earlier letter.
  if (await search()) byId("results").querySelector("button")?.click();
};
