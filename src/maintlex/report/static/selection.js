// The rows that pass the filters, and ways to group and list them.

const { texts: TEXTS, rows: ROWS } = DATA;
const ALL_ROWS = ROWS.text.map((_, row) => row);

// A facet gives each row a code, or -1 where it has none.
function makeFacet(id, title, names, blank, codeOf) {
  const sizes = names.map(() => 0);
  for (const row of ALL_ROWS) if (codeOf(row) >= 0) sizes[codeOf(row)]++;
  const bySize = names.map((_, code) => code).sort((a, b) => sizes[b] - sizes[a]);
  const rank = new Map(bySize.map((code, place) => [code, place]));
  return {
    id, title, codeOf, bySize, rank,
    chosen: null,
    name: (code) => names[code] ?? blank,
    colour: (code) => (code < 0 ? GREY : PALETTE[rank.get(code) % PALETTE.length]),
  };
}

const ofText = (codes) => (row) => codes[ROWS.text[row]];
const FAULT = makeFacet("fault", "Fault", TEXTS.fault.names, "No fault stated", ofText(TEXTS.fault.codes));
const ACTION = makeFacet("action", "Action", TEXTS.action.names, "No action stated", ofText(TEXTS.action.codes));
const CLUSTER = makeFacet(
  "cluster", "Cluster", DATA.clusters.map(({ name }, code) => `${code + 1}. ${name}`), "No words", ofText(TEXTS.cluster),
);
const ASSET = ROWS.asset && makeFacet("asset", "Asset", ROWS.asset.names, "No asset", (row) => ROWS.asset.codes[row]);
const FACETS = [
  FAULT, ACTION, CLUSTER, ASSET,
  ...DATA.categories.map(({ title, names, codes }, place) =>
    makeFacet(`column-${place}`, title, names, "Blank", (row) => codes[row])),
].filter(Boolean);

let searchable = null;

// SAP pads its numbers with zeros, which nobody types.
const unpadded = (name) => name.toLowerCase().replace(/^0+(?=.)/, "");

// A word is part of the text, or the whole of the asset's name or the order's number.
function rowsWithWord(rows, word) {
  searchable ??= TEXTS.raw.map((raw, text) => `${raw}\n${TEXTS.clean[text]}`.toLowerCase());
  const inText = searchable.map((text) => text.includes(word));
  const key = unpadded(word);
  const isAsset = ROWS.asset?.names.map((name) => unpadded(name) === key);
  return rows.filter((row) =>
    inText[ROWS.text[row]] || isAsset?.[ASSET.codeOf(row)] || (ROWS.order && unpadded(ROWS.order[row]) === key));
}

function selectRows(query) {
  let rows = query.toLowerCase().split(/\s+/).filter(Boolean).reduce(rowsWithWord, ALL_ROWS);
  for (const { chosen, codeOf } of FACETS) {
    if (chosen !== null) rows = rows.filter((row) => codeOf(row) === chosen);
  }
  return rows;
}

function totals(rows) {
  const sums = { rows, orders: rows.length, faults: 0, cost: 0, repeats: 0 };
  for (const row of rows) {
    sums.faults += FAULT.codeOf(row) >= 0;
    sums.cost += ROWS.cost?.[row] ?? 0;
    sums.repeats += ROWS.repeatGap?.[row] > 0;
  }
  return sums;
}

// The totals for each code of a facet, largest first, and the rows without a code last.
function groupRows(rows, facet, measure = "orders") {
  const members = new Map();
  for (const row of rows) pushTo(members, facet.codeOf(row), row);
  return [...members]
    .map(([code, own]) => ({ code, ...totals(own) }))
    .sort((a, b) => (a.code < 0) - (b.code < 0) || b[measure] - a[measure] || a.code - b.code);
}

const stated = (groups) => groups.filter(({ code }) => code >= 0);
const nameOf = (facet, row) => (facet.codeOf(row) < 0 ? "" : facet.name(facet.codeOf(row)));
const dateOf = (day) => new Date(day * 86400000).toISOString().slice(0, 10);

// Left to itself, Plotly divides a span of a day or two into hours, or even milliseconds.
function dateAxis(first, last) {
  if (!(last - first < 8)) return { type: "date", autorange: true };
  return { type: "date", range: [dateOf(first - 2), dateOf(last + 3)], dtick: 86400000, tickformat: "%e %b<br>%Y" };
}

function commonestFault(rows) {
  const [top] = stated(groupRows(rows, FAULT));
  return top ? `${FAULT.name(top.code)} (${wholeNumber(top.orders)})` : "";
}

function onActivate(node, act) {
  node.tabIndex = 0;
  node.onclick = act;
  node.onkeydown = (event) => event.key === "Enter" && act();
  return node;
}

// A column is { title, cell(item), className }. A falsy column is left out.
function drawTable(parent, items, columns, { limit, step = 100, choose, isChosen }) {
  columns = columns.filter(Boolean);
  const line = (item) => {
    const cells = columns.map(({ cell, className = "" }) => element("td", { className }, ...[cell(item)].flat()));
    const node = element("tr", { className: isChosen?.(item) ? "chosen" : "" }, ...cells);
    return choose ? onActivate(node, () => choose(item)) : node;
  };
  const head = element("tr", {}, ...columns.map(({ title, className = "" }) => element("th", { className }, title)));
  const table = element("table", {}, element("thead", {}, head), element("tbody", {}, ...items.slice(0, limit).map(line)));
  parent.replaceChildren(
    items.length ? element("div", { className: "scroll-x" }, table) : element("p", { className: "hint" }, "Nothing to show."),
  );
  if (items.length > limit) {
    const onclick = () => drawTable(parent, items, columns, { limit: limit + step, step, choose, isChosen });
    parent.append(element("button", { className: "more", onclick }, `Show more (${wholeNumber(items.length - limit)} left)`));
  }
}

// Bars are scaled to the rows with a code, since those without one would dwarf them.
function barColumn(title, groups, measure) {
  const most = stated(groups).reduce((best, group) => Math.max(best, group[measure]), 0);
  const digits = groups.reduce((best, group) => Math.max(best, wholeNumber(group[measure]).length), 0);
  const cell = (group) =>
    element(
      "div",
      { className: `bar ${measure}`, style: `--digits:${digits}ch` },
      element("span", {}, wholeNumber(group[measure])),
      group.code >= 0 && group[measure] > 0 && element("i", { style: `width:${(100 * group[measure]) / most}%` }),
    );
  return { title, cell };
}
