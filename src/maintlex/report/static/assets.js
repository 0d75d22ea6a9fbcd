// The worst assets, and the history of the worst.

const HISTORY_LANES = 12;
const HISTORY_MARKS = 1000;

function drawAssets(assets) {
  const wanted = $("asset-search").value.trim().toLowerCase();
  const groups = assets.filter(({ name }) => name.toLowerCase().includes(wanted));
  const detail = ({ rows }) => {
    const [worst] = stated(groupRows(rows, COMPONENT, MEASURE));
    return worst && small(`most on ${clip(worst.name, 40)}`);
  };
  drawRanking("assets", ASSET, groups, [nameColumn(ASSET, detail), sumColumns(ASSET, groups), repeatsColumn(ASSET)]);
  if (ROWS.day) drawHistory(stated(groups)[0]);
}

function drawHistory(asset) {
  const lanes = stated(groupRows(asset?.rows.filter(isDated) ?? [], COMPONENT, MEASURE)).slice(0, HISTORY_LANES);
  if (!lanes.length) return $("history").replaceChildren();
  const [first, last] = extent(lanes.flatMap(({ rows }) => rows.map((row) => ROWS.day[row])));
  const x = timeScale(first - 1, last + 1);
  // On a busy asset, the orders of some days share a dot.
  const crowded = lanes.reduce((sum, { orders }) => sum + orders, 0) > HISTORY_MARKS;
  const span = crowded ? Math.ceil((HISTORY_LANES * (last - first + 1)) / HISTORY_MARKS) : 1;
  const dots = lanes.map(({ name, rows }, lane) => {
    const together = new Map();
    for (const row of sorted(rows, (row) => ROWS.day[row], true)) pushTo(together, Math.floor(ROWS.day[row] / span), row);
    return [...together.values()].map((own) => {
      const fill = own.some(isRepeat) ? "var(--red)" : WORK.colour(WORK.codes[own[0]]);
      const dot = shape("circle", { cx: x.at(ROWS.day[own[0]]), cy: laneAt(lane, lanes.length), r: 4, fill });
      return mark(dot, () => describeRows(own), () => ({ title: `${asset.name}: ${name}`, rows: own }));
    });
  });
  $("history").replaceChildren(
    element("h3", {}, `History of ${asset.name}: its ${ROWS.cost ? "costliest" : "commonest"} components`),
    legend([[CORRECTIVE, PLANNED, -1].map((kind) => ({ name: WORK.name(kind), colour: WORK.colour(kind) })), { name: "Repeat", colour: "var(--red)" }]),
    chart(`Orders of ${asset.name} by date`, dots, { x, lanes: lanes.map(({ name }) => name) }),
  );
}
