// The headline figures, and the rankings of faults and actions.

function drawTiles(rows, all) {
  const tile = (title, figure, detail) =>
    element("div", { className: "tile" }, element("span", {}, title), element("b", {}, figure), element("small", {}, detail));
  const ambiguous = rows.filter((row) => TEXTS.ambiguous[ROWS.text[row]]).length;
  const tiles = [
    tile("Work orders", wholeNumber(all.orders), ASSET ? `on ${counted(stated(groupRows(rows, ASSET)).length, "asset")}` : ""),
    tile("State a fault", wholeNumber(all.faults), `${percent(all.faults, all.orders)} of orders${ambiguous ? `; ${wholeNumber(ambiguous)} ambiguous` : ""}`),
    ROWS.repeatGap && tile("Repeat faults", wholeNumber(all.repeats), `${percent(all.repeats, all.faults)} of faults, within ${DATA.repeatDays} days`),
    ROWS.cost && tile("Total cost", shortNumber(all.cost), `${wholeNumber(all.cost / (all.orders || 1))} an order`),
  ];
  $("tiles").replaceChildren(...tiles.filter(Boolean));
}

function drawHeadlines(rows, all, faults) {
  const bold = (text) => element("b", {}, text);
  const lines = [];
  const costliest = (groups) => stated(groups).reduce((a, b) => (b.cost > a.cost ? b : a));
  const [first, second] = stated(faults);
  if (first) {
    const share = ({ orders }) => `${counted(orders, "order")}, ${percent(orders, all.faults)}`;
    const tied = second?.orders === first.orders;
    lines.push([
      bold(FAULT.name(first.code)),
      ` is ${tied ? "among the commonest faults" : "the commonest fault"} (${share(first)} of those that state one)`,
      second ? `, ${tied ? "with" : "then"} ${FAULT.name(second.code)} (${share(second)}).` : ".",
    ]);
  } else if (rows.length) {
    lines.push(["None of these orders states a fault that the taxonomy knows."]);
  }
  if (second && all.cost > 0) {
    const { code, cost } = costliest(faults);
    const unexplained = faults.find((group) => group.code < 0)?.cost;
    lines.push([
      bold(FAULT.name(code)),
      ` is the fault that costs most: ${shortNumber(cost)}.`,
      unexplained > 0 ? ` Orders that state no fault carry ${percent(unexplained, all.cost)} of all cost.` : "",
    ]);
  }
  const assets = ASSET ? stated(groupRows(rows, ASSET, "faults")) : [];
  if (assets.length > 1 && assets[0].faults) {
    const [worst] = assets;
    lines.push([
      "Asset ", bold(ASSET.name(worst.code)),
      ` ${assets[1].faults === worst.faults ? "is among those with" : "has"} the most faults: ${wholeNumber(worst.faults)}`,
      worst.repeats ? `, of which ${wholeNumber(worst.repeats)} came back within ${DATA.repeatDays} days.` : ".",
    ]);
  }
  const clusters = stated(groupRows(rows, CLUSTER));
  if (clusters.length > 1) {
    const byCost = all.cost > 0;
    const { code, orders, cost } = byCost ? costliest(clusters) : clusters[0];
    lines.push([
      `The ${byCost ? "costliest" : "largest"} cluster of similar orders is `, bold(`“${DATA.clusters[code].name}”`),
      `: ${counted(orders, "order")}${byCost ? ` and ${percent(cost, all.cost)} of all cost` : ""}.`,
    ]);
  }
  // One overhaul, or one slip of the keyboard, can decide every ranking by cost.
  if (all.cost > 0 && rows.length >= 30) {
    const dearest = rows.reduce((a, b) => (ROWS.cost[b] > ROWS.cost[a] ? b : a));
    if (ROWS.cost[dearest] >= all.cost / 10) {
      lines.push([
        "A single order carries ", bold(percent(ROWS.cost[dearest], all.cost)),
        ` of all cost: “${clip(rawOf(dearest), 80)}”, in row ${ROWS.number[dearest]}.`,
      ]);
    }
  }
  if (!rows.length) lines.push(["No order passes the filters."]);
  $("headlines").replaceChildren(...lines.map((parts) => element("li", {}, ...parts)));
}

function drawRanking(parent, groups, facet, all, withCost) {
  // The rows without a code belong in view, or the figures would not add up.
  const blank = groups.filter(({ code }) => code < 0);
  drawTable(
    parent,
    [...stated(groups).slice(0, 10), ...blank, ...stated(groups).slice(10)],
    [
      { title: facet.title, cell: ({ code }) => [facet === FAULT && swatch(facet.colour(code)), facet.name(code)] },
      barColumn("Orders", groups, "orders"),
      { title: "Of all", className: "number", cell: ({ orders }) => percent(orders, all.orders) },
      withCost && barColumn("Cost", groups, "cost"),
    ],
    { limit: 10 + blank.length, choose: ({ code }) => toggleFilter(facet, code) },
  );
}

function drawOverview(rows) {
  const all = totals(rows);
  const faults = groupRows(rows, FAULT);
  drawTiles(rows, all);
  drawHeadlines(rows, all, faults);
  drawRanking($("faults"), faults, FAULT, all, ROWS.cost);
  drawRanking($("actions"), groupRows(rows, ACTION), ACTION, all, false);
}
