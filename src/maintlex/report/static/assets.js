// The worst assets, and the history of one of them.

const TIMELINE_POINTS = 3000;
let openAsset = null;

function setUpAssets() {
  const rankings = [["faults", "faults"], ROWS.repeatGap && ["repeats", "repeats"], ROWS.cost && ["cost", "cost"], ["orders", "orders"]];
  $("asset-ranking").append(...rankings.filter(Boolean).map(([value, text]) => new Option(text, value)));
  if ($("timeline")) {
    drawChart($("timeline"), [], {});
    addTooltip($("timeline"), (row) => describeRow(row, 1));
  }
}

function drawAssets(rows) {
  const wanted = $("asset-search").value.trim().toLowerCase();
  const groups = groupRows(rows, ASSET, $("asset-ranking").value)
    .filter(({ code }) => ASSET.name(code).toLowerCase().includes(wanted));
  const open = groups.find(({ code }) => code === openAsset) ?? groups[0];
  drawTable(
    $("assets"),
    groups,
    [
      { title: "Asset", cell: ({ code }) => element("b", {}, ASSET.name(code)) },
      { title: "Orders", className: "number", cell: ({ orders }) => wholeNumber(orders) },
      barColumn("Faults", groups, "faults"),
      ROWS.repeatGap && { title: "Repeats", className: "number", cell: ({ repeats }) => wholeNumber(repeats) },
      ROWS.cost && barColumn("Cost", groups, "cost"),
      { title: "Commonest fault", cell: (group) => commonestFault(group.rows) },
    ],
    {
      limit: Math.min(500, Math.max(10, groups.indexOf(open) + 1)),
      isChosen: (group) => group === open,
      choose: ({ code }) => {
        openAsset = code;
        drawAssets(rows);
      },
    },
  );
  const history = newestFirst(open?.rows ?? []);
  $("history-title").textContent = open ? `History of ${ASSET.name(open.code)}` : "";
  drawTable($("history"), history, orderColumns(false), { limit: 6 });
  if ($("timeline")) drawTimeline(history);
}

function drawTimeline(history) {
  const faulty = history.filter((row) => ROWS.day[row] !== null && FAULT.codeOf(row) >= 0);
  const shown = faulty.slice(0, TIMELINE_POINTS);
  if (shown.length < faulty.length) $("history-title").append(` (the chart has the latest ${wholeNumber(shown.length)} faults)`);
  $("timeline").hidden = !shown.length;
  const lanes = groupRows(shown, FAULT).slice(0, 25).map(({ code }) => code);
  const trace = (name, color, rows) => ({
    type: "scatter",
    mode: "markers",
    name,
    x: rows.map((row) => dateOf(ROWS.day[row])),
    y: rows.map((row) => lanes.indexOf(FAULT.codeOf(row))),
    customdata: rows,
    hoverinfo: "none",
    marker: { color, size: 8, opacity: 0.75 },
  });
  const height = 70 + 20 * lanes.length;
  $("timeline").style.height = `${height}px`;
  drawChart(
    $("timeline"),
    [
      trace("Fault", "#2a6fb0", shown.filter((row) => !ROWS.repeatGap[row])),
      trace(`Repeat within ${DATA.repeatDays} days`, "#c9453c", shown.filter((row) => ROWS.repeatGap[row])),
    ],
    {
      height,
      showlegend: true,
      legend: { orientation: "h", y: 1, yanchor: "bottom" },
      xaxis: dateAxis(ROWS.day[shown.at(-1)], ROWS.day[shown[0]]),
      yaxis: {
        range: [lanes.length - 0.5, -0.5],
        tickvals: lanes.map((_, lane) => lane),
        ticktext: lanes.map((code) => plainLabel(clip(FAULT.name(code), 40))),
      },
    },
  );
}
