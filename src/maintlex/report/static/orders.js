// Single orders: in a list, in a tooltip and in a download.

const rawOf = (row) => TEXTS.raw[ROWS.text[row]];
const cleanOf = (row) => TEXTS.clean[ROWS.text[row]];
const cleanIfChanged = (row) => (cleanOf(row).toLowerCase() === rawOf(row).toLowerCase() ? "" : cleanOf(row));
const shownDate = (row) => (ROWS.day?.[row] == null ? "" : dateOf(ROWS.day[row]));

function newestFirst(rows) {
  return ROWS.day ? [...rows].sort((a, b) => (ROWS.day[b] ?? -1e9) - (ROWS.day[a] ?? -1e9)) : rows;
}

function describeRow(row, alike) {
  const facts = [ROWS.order?.[row], ASSET && nameOf(ASSET, row), shownDate(row), nameOf(FAULT, row), nameOf(ACTION, row)];
  return [
    element("b", {}, clip(rawOf(row), 400)),
    element("div", {}, clip(cleanOf(row), 400)),
    element("small", {}, facts.filter(Boolean).join(" · ")),
    element("small", {}, alike > 1 ? `and ${counted(alike - 1, "more order")} like it` : ""),
  ];
}

function orderColumns(withAsset) {
  const fault = (row) => [
    nameOf(FAULT, row),
    ROWS.repeatGap?.[row] > 0 && element("small", { className: "repeat" }, `repeat after ${counted(ROWS.repeatGap[row], "day")}`),
  ];
  return [
    { title: "Row", className: "number", cell: (row) => String(ROWS.number[row]) },
    ROWS.order && { title: "Order", className: "tight", cell: (row) => clip(ROWS.order[row], 40) },
    ROWS.day && { title: "Date", className: "tight", cell: shownDate },
    withAsset && { title: "Asset", cell: (row) => nameOf(ASSET, row) },
    { title: "As typed, and clean", cell: (row) => [clip(rawOf(row), 600), element("small", {}, clip(cleanIfChanged(row), 600))] },
    { title: "Fault", cell: fault },
    { title: "Action", cell: (row) => nameOf(ACTION, row) },
    ROWS.cost && { title: "Cost", className: "number", cell: (row) => (ROWS.cost[row] === null ? "" : wholeNumber(ROWS.cost[row])) },
  ];
}

function drawOrders(rows) {
  drawTable($("orders"), newestFirst(rows), orderColumns(ASSET), { limit: 10 });
}

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  // The apostrophe keeps a spreadsheet from running the text as a formula.
  return `"${(/^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value).replaceAll('"', '""')}"`;
}

function downloadRows(rows) {
  const columns = [
    ["row", (row) => ROWS.number[row]],
    ROWS.order && ["order", (row) => ROWS.order[row]],
    ROWS.day && ["date", shownDate],
    ASSET && ["asset", (row) => nameOf(ASSET, row)],
    ["text", rawOf],
    ["text_clean", cleanOf],
    ["cluster", (row) => CLUSTER.codeOf(row) + 1 || null],
    ["cluster_name", (row) => DATA.clusters[CLUSTER.codeOf(row)]?.name],
    ["fault", (row) => nameOf(FAULT, row)],
    ["action", (row) => nameOf(ACTION, row)],
    ROWS.repeatGap && ["repeat_after_days", (row) => ROWS.repeatGap[row] || null],
    ROWS.cost && ["cost", (row) => ROWS.cost[row]],
  ].filter(Boolean);
  const lines = rows.map((row) => `${columns.map(([, value]) => csvCell(value(row)))}\r\n`);
  const file = new Blob([`\ufeff${columns.map(([name]) => name)}\r\n`, lines.join("")], { type: "text/csv" });
  const href = URL.createObjectURL(file);
  element("a", { href, download: "work-orders.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
