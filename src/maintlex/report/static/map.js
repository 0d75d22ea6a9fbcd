// The map: a dot for each group of texts that mean the same. It zooms to the dots that pass the
// filters, so to select an area is also to zoom in on it.

const LEGEND_ENTRIES = 60;
const LEAST_DRAG = 8;
const MEANINGS = LIKENESS && new Int32Array(ROWS.text.map((text) => LIKENESS.meaningOfText[text]));
const POINTS = MEANINGS?.map((meaning) => LIKENESS.pointOfMeaning[meaning] ?? -1);

function rowsInArea(rows, area) {
  const [left, right, top, bottom] = area.split("_").map(Number);
  const inside = LIKENESS.points.map(([x, y]) => x >= left && x <= right && y >= top && y <= bottom);
  return rows.filter((row) => inside[POINTS[row]]);
}

function mapRange(points, axis) {
  const [low, high] = extent(points.map((point) => LIKENESS.points[point][axis]));
  const margin = (high - low) * (points.length < 200 ? 0.1 : 0.03) || 1;
  return [low - margin, high + margin];
}

// This is a majority vote in one pass. With no majority it gives some row's code.
function usualCode(rows, { codes }) {
  let [best, lead] = [-1, 0];
  for (let place = 0; place < rows.length; place++) {
    if (!lead) best = codes[rows[place]];
    lead += codes[rows[place]] === best ? 1 : -1;
  }
  return best;
}

function drawMap(rows) {
  const facet = facetCalled($("colour-by").value);
  const rowsAt = new Map(rowsByCode(rows, POINTS, LIKENESS.points.length));
  rowsAt.delete(-1);
  const groups = groupRows(rows, facet);
  const inLegend = [...stated(groups).slice(0, LEGEND_ENTRIES), ...unstated(groups)];
  const colours = new Map(inLegend.map(({ code }) => [code, facet.colour(code)]));

  const ranges = [0, 1].map((axis) => mapRange([...rowsAt.keys()], axis));
  const scales = ranges.map((range) => between(...range));
  const placeOf = (point) => LIKENESS.points[point].map((value, axis) => scales[axis](value));
  const [pointsOfCode, smallest] = [new Map(), rowsAt.size < 500 ? 5 : 2.2];
  const dots = [...rowsAt].map(([point, own]) => {
    const [code, [cx, cy]] = [usualCode(own, facet), placeOf(point)];
    pushTo(pointsOfCode, code, point);
    const dot = shape("circle", { cx, cy, r: (smallest + 0.6 * Math.log2(own.length)).toFixed(1), fill: colours.get(code) ?? GREY });
    return mark(dot, () => describeRows(own), () => ({ title: "Orders at this dot", rows: own }));
  });
  const labels = facet === CLUSTER && [...pointsOfCode].map(([code, points]) => clusterLabel(code, points.slice(0, 30).map(placeOf)));
  $("map").replaceChildren(chart("Map of the orders", [dots, labels], {}));
  allowSelection($("map").querySelector("svg"), ranges);

  const entry = ({ code, orders }) =>
    element("li", { title: facet.name(code) }, keyed(`${code} `, filterButton(facet, code, swatch(facet.colour(code)))), small(wholeNumber(orders)));
  const unlisted = groups.length - inLegend.length;
  $("legend").replaceChildren(...present(inLegend.map(entry), unlisted && element("li", {}, swatch(GREY), `${wholeNumber(unlisted)} more`)));
}

// Each number sits where its cluster is densest: the mean of a split cluster can be empty space.
function clusterLabel(code, spots) {
  const spreads = spots.map(([x, y]) => spots.reduce((sum, [u, v]) => sum + Math.hypot(x - u, y - v) ** 0.5, 0));
  const [x, y] = spots[spreads.indexOf(Math.min(...spreads))];
  return shape("text", { class: "cluster", x, y, dy: spots.length < 20 ? "-12px" : "4px" }, String(code + 1));
}

// A finger selects only after the button is pressed, or it could not scroll past the map.
function allowSelection(svg, ranges) {
  const box = svg.appendChild(shape("rect", { class: "selection" }));
  let start;
  const spans = (event) => {
    const { left, top, width, height } = svg.getBoundingClientRect();
    return [
      extent([start, event].map(({ clientX }) => (100 * (clientX - left)) / width)),
      extent([start, event].map(({ clientY }) => (100 * (clientY - top)) / height)),
    ];
  };
  svg.addEventListener("pointerdown", (event) => (start = event.button === 0 && event));
  svg.addEventListener("pointermove", (event) => {
    if (!start || !event.buttons || Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < LEAST_DRAG) return;
    if (event.pointerType === "touch" && $("select-area").ariaPressed !== "true") return;
    svg.setPointerCapture(event.pointerId);
    const [[x, right], [y, bottom]] = spans(event);
    for (const [name, value] of Object.entries({ x, y, width: right - x, height: bottom - y })) box.setAttribute(name, `${value}%`);
  });
  svg.addEventListener("pointerup", (event) => {
    if (!box.hasAttribute("x")) return;
    const edges = spans(event).flatMap((span, axis) => span.map((place) => ranges[axis][0] + ((ranges[axis][1] - ranges[axis][0]) * place) / 100));
    svg.onclick = null;
    $("select-area").ariaPressed = false;
    choose({ area: edges.map((edge) => edge.toFixed(3)).join("_") });
  });
}
