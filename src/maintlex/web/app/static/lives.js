// The report, and each component's replacements with the user's corrections to them.
import { byId, counted, element } from "../review/parts.js";
import { fileOf, fill, hint, notice, offer, select, showJob, table } from "./parts.js";
import { act, state } from "./state.js";

const MOST_SHOWN = 200;
const ENDINGS = [["failure", "a failure"], ["planned change", "a planned change"]];

let loaded = { id: null, tables: null };
let chosen = sessionStorage.getItem("component");

const nameOf = ({ component, parent }) => (parent ? `${component} on ${parent}` : component);
const whole = (text) => (text === "" ? "" : Math.round(text).toLocaleString("en"));
const typed = (text) => element("span", { className: "typed" }, text);
const link = (text, onclick) => element("button", { className: "link", onclick }, text);
const correct = (row) => act("correct", { table: "corrections", row, remove: false });

export function showReport() {
  byId("map").checked = state.wantsMap;
  byId("map").parentElement.hidden = !state.canMap;
  offer("report-download", "report");
  const result = showJob("report", () => act("start", { job: "report" }));
  const frame = () => element("iframe", { src: `${fileOf(result, "output")}?show`, title: "The report" });
  fill("report-result", result?.id, () => [result && frame()]);
}

export function showLives() {
  for (const output of ["output", "fits", "unplaced"]) offer(`life-${output}`, "life", output);
  showCorrections();
  const result = showJob("life", () => act("start", { job: "life" }));
  if (!result) return;
  if (loaded.id !== result.id) load(result);
  else showTables();
}

async function load({ id, secret }) {
  loaded.id = id;
  const response = await fetch(`results/${secret}/tables.json`);
  if (!response.ok || loaded.id !== id) return;
  loaded.tables = await response.json();
  showTables();
}

function showTables() {
  if (!loaded.tables) return;
  const { fits, output: lives, unplaced } = loaded.tables;
  const fit = fits.find((each) => nameOf(each) === chosen) ?? fits.find((each) => each.shape) ?? fits[0];
  const query = byId("find").value.trim().toLowerCase();
  const listed = fits.filter((each) => nameOf(each).toLowerCase().includes(query)).slice(0, MOST_SHOWN);
  fill("components", [listed, fit], () => [
    ...listed.map((each) => componentButton(each, each === fit)),
    !listed.length && hint("No component was found."),
  ]);
  fill("known-components", fits.map((each) => each.component), () =>
    [...new Set(fits.map((each) => each.component))].slice(0, 1000).map((value) => element("option", { value })),
  );
  const assets = [...new Set(lives.map((life) => life.asset))].slice(0, 1000);
  fill("known-assets", assets, () => assets.map((value) => element("option", { value })));
  byId("component").hidden = !fit;
  if (!fit) return;
  const its = (rows) => rows.filter((row) => nameOf(row) === nameOf(fit));
  fill("component-about", fit, () => about(fit));
  fill("replacements", [fit, its(lives), its(unplaced), state.tables], () => [...replacements(its(lives), fit), ...vague(its(unplaced))]);
  byId("add-form").onsubmit = async ({ target }) => {
    const row = { change: "add", component: fit.component, parent: fit.parent, ...Object.fromEntries(new FormData(target)) };
    if (await correct(row)) target.reset();
  };
}

function componentButton(fit, isChosen) {
  const onclick = () => {
    choose(nameOf(fit));
    showTables();
  };
  const detail = Number(fit.replacements) ? counted(Number(fit.replacements), "change") : "";
  return element("button", { onclick, ariaCurrent: String(isChosen) }, element("span", {}, nameOf(fit)), element("small", {}, detail));
}

function choose(name) {
  sessionStorage.setItem("component", (chosen = name));
}

function about(fit) {
  const box = element("input", { id: "name", defaultValue: fit.component, ariaLabel: "Its name", maxLength: 200, autocomplete: "off" });
  box.setAttribute("list", "known-components");
  const onsubmit = async () => {
    const row = { component: fit.component, parent: fit.parent, name: box.value.trim().toLowerCase() };
    if (await act("correct", { table: "components", row, remove: false })) choose(nameOf({ ...fit, component: row.name }));
  };
  const figure = (value, text) => value && element("div", {}, element("b", {}, value), element("small", {}, text));
  const range = (name) => `likely ${whole(fit[`${name}_low`])} to ${whole(fit[`${name}_high`])}`;
  const figures = [
    figure(whole(fit.orders), Number(fit.orders) === 1 ? "order" : "orders"),
    figure(whole(fit.cost), "cost"),
    figure(whole(fit.failures), "lives ended by failure"),
    figure(fit.mean && `${whole(fit.mean)} ${fit.unit}`, `mean life, ${range("mean")}`),
    figure(fit.b10 && `${whole(fit.b10)} ${fit.unit}`, "until 1 in 10 has failed"),
  ];
  return [
    element("form", { className: "actions", onsubmit }, box, fit.parent && `on ${fit.parent}`, element("button", {}, "Rename"), hint("Give two the same name to merge them.")),
    element("div", { className: "figures" }, ...figures),
    fit.note && notice("", fit.note[0].toUpperCase() + fit.note.slice(1)),
  ];
}

function replacements(lives, { unit }) {
  if (!lives.length) return [hint("No order says where and when one was replaced.")];
  const row = (life) => {
    const place = { asset: life.asset, component: life.component, parent: life.parent, position: life.position };
    const onchange = ({ target }) => correct({ change: "add", ...place, date: life.end, failed: target.value === "failure" ? "1" : "0" });
    const isOver = life.ended_by !== "in service";
    const strike = { change: "strike", ...place, date: life.start };
    const isStruck = state.tables.corrections.some((row) => Object.keys(strike).every((key) => row[key] === strike[key]));
    return [
      [life.asset, life.position].filter(Boolean).join(", "),
      life.start,
      life.start_text ? typed(life.start_text) : "Added by you",
      whole(life.life),
      isOver ? select(ENDINGS, life.ended_by, { onchange, ariaLabel: "Ended by", title: life.end_text }) : "still in service",
      isStruck ? "Struck out" : link("Strike out", () => correct(strike)),
    ];
  };
  return [
    element("h3", {}, "Its replacements ", element("small", {}, "Strike out any that was not one.")),
    ...rows(["Where", "Fitted on", "The order", `Lasted (${unit})`, "Ended by", ""], lives, row, ["day", "day", "", "number", "day", "day"]),
  ];
}

function vague(orders) {
  if (!orders.length) return [];
  const row = (order) => {
    const place = () => {
      const { elements } = byId("add-form");
      for (const name of ["asset", "position", "date"]) elements[name].value = order[name];
      elements.position.focus();
    };
    return [order.asset, order.date, typed(order.text), order.reason, link("Count it", place)];
  };
  return [
    element("h3", {}, "Orders that were not counted ", element("small", {}, "They may be replacements.")),
    ...rows(["Where", "Date", "The order", "Why not", ""], orders, row, ["", "day"]),
  ];
}

function rows(headings, items, row, classes) {
  const sheet = element("div", { className: "sheet" }, table(headings, items.slice(0, MOST_SHOWN).map(row), classes));
  return [sheet, items.length > MOST_SHOWN && hint(`The first ${MOST_SHOWN} of ${whole(items.length)}. The download has them all.`)];
}

function showCorrections() {
  const { components, corrections } = state.tables;
  const where = (row) => [row.component && nameOf(row), row.asset, row.position, row.date, row.order].filter(Boolean).join(", ");
  const outcome = { 0: ", as a planned change", 1: ", as a failure" };
  const verbs = { add: "Counted", strike: "Struck out", retire: "Retired" };
  const line = (table, row, text) => [text, link("Undo", () => act("correct", { table, row, remove: true }))];
  const lines = [
    ...components.filter((row) => row.name).map((row) => line("components", row, `Renamed ${nameOf(row)} to ${row.name}`)),
    ...corrections.map((row) => line("corrections", row, `${verbs[row.change] ?? row.change} ${where(row)}${outcome[row.failed] ?? ""}`)),
  ];
  byId("corrections").hidden = !lines.length;
  fill("corrections", state.tables, () => rows(["Your corrections, kept for your next export", ""], lines.reverse(), (cells) => cells, ["", "number"]));
}

byId("retire-form").onsubmit = async ({ target }) => {
  if (await correct({ change: "retire", ...Object.fromEntries(new FormData(target)) })) target.reset();
};
byId("find").oninput = showTables;
byId("map").onchange = ({ target }) => act("map", { wanted: target.checked });
