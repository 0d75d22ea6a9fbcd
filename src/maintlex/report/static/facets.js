// The orders, the ways to group them, and their sums. A row is a position among the orders.

const { texts: TEXTS, rows: ROWS, likeness: LIKENESS } = DATA;
const ALL_ROWS = ROWS.text.map((_, row) => row);

// A facet gives each row a code, or -1 where it has none. The lowest codes are the commonest.
function makeFacet({ id, title, blank, names, codes, ofTexts }) {
  const codeOfName = new Map([...names.map((name, code) => [name, code]), ["", -1]]);
  return {
    id, title, names,
    codes: Int32Array.from(ofTexts ? ROWS.text.map((text) => codes[text]) : codes),
    codeOfName: (name) => codeOfName.get(name),
    name: (code) => names[code] ?? blank,
    colour: (code) => (code < 0 ? GREY : id === "work" ? WORK_COLOURS[code] : PALETTE[code % PALETTE.length]),
  };
}

const FACETS = DATA.facets.map(makeFacet);
const facetCalled = (id) => FACETS.find((facet) => facet.id === id);
const [SYSTEM, COMPONENT, WORK, ASSET, FAULT, ACTION, SYMPTOM, CLUSTER] =
  ["system", "component", "work", "asset", "fault", "action", "symptom", "cluster"].map(facetCalled);
const [CORRECTIVE, PLANNED] = [0, 1];
const WORK_COLOURS = ["var(--amber)", "var(--blue)"];
// What makes a component or an asset the worst.
const MEASURE = ROWS.cost ? "cost" : "orders";

const nameOf = (facet, row) => facet?.names[facet.codes[row]] ?? "";
const costOf = (row) => ROWS.cost?.[row] ?? 0;
const isDated = (row) => ROWS.day[row] !== null;
const isRepeat = (row) => ROWS.repeatGap?.[row] > 0;
const hasFault = (row) => FAULT.codes[row] >= 0;
const isWork = (kind) => (row) => WORK.codes[row] === kind;

const dateOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);
const dayOf = (date) => Date.parse(date) / DAY;

function totals(rows) {
  const work = [{ orders: 0, cost: 0 }, { orders: 0, cost: 0 }];
  const sums = { rows, orders: rows.length, cost: 0, faults: 0, repeats: 0, work, dearest: rows[0] };
  for (const row of rows) {
    const [cost, kind] = [costOf(row), WORK.codes[row]];
    sums.cost += cost;
    if (hasFault(row)) sums.faults++;
    if (isRepeat(row)) sums.repeats++;
    if (cost > costOf(sums.dearest)) sums.dearest = row;
    if (kind >= 0) {
      work[kind].orders++;
      work[kind].cost += cost;
    }
  }
  return sums;
}

// The totals for each code of a facet, largest first, and the rows without a code last.
function groupRows(rows, facet, measure = "orders") {
  const members = new Map();
  for (const row of rows) pushTo(members, facet.codes[row], row);
  return [...members]
    .map(([code, own]) => Object.assign(totals(own), { code, name: facet.name(code) }))
    .sort((a, b) => (a.code < 0) - (b.code < 0) || b[measure] - a[measure] || a.code - b.code);
}

function maskOf(rows) {
  const mask = new Uint8Array(ALL_ROWS.length);
  for (const row of rows) mask[row] = 1;
  return mask;
}

const stated = (groups) => groups.filter(({ code }) => code >= 0);
const unstated = (groups) => groups.filter(({ code }) => code < 0);

// One overhaul, or one slip of the keyboard, can decide every ranking by cost.
function dominantShare({ orders, cost, dearest }, least) {
  const share = costOf(dearest) / cost;
  const farAboveTheRest = costOf(dearest) > (3 * (cost - costOf(dearest))) / (orders - 1);
  return cost > 0 && orders >= 3 && share >= Math.max(least, Math.min(0.4, 5 / orders)) && farAboveTheRest ? share : 0;
}
