// The map: one dot for each distinct meaning. It is SVG, since office machines often lack WebGL.

const LEGEND_ENTRIES = 60;
let rowsAtPoint = new Map();

function setUpMap() {
  const choices = [CLUSTER, ...FACETS.filter((facet) => facet !== CLUSTER)];
  $("colour-by").append(...choices.map(({ id, title }) => new Option(title, id)));
  drawChart($("map"), [], {});
  addTooltip($("map"), (point) => describeRow(rowsAtPoint.get(point)[0], rowsAtPoint.get(point).length));
}

function mapRange(axis) {
  const values = DATA.points.map((point) => point[axis]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = (high - low) * (values.length < 200 ? 0.12 : 0.03) || 1;
  return { visible: false, fixedrange: false, autorange: true, autorangeoptions: { include: [low - margin, high + margin] } };
}

function drawMap(rows) {
  const facet = FACETS.find(({ id }) => id === $("colour-by").value);
  rowsAtPoint = new Map();
  for (const row of rows) {
    const point = TEXTS.point[ROWS.text[row]];
    if (point >= 0) pushTo(rowsAtPoint, point, row);
  }
  const groups = groupRows(rows, facet);
  const listed = [...stated(groups).slice(0, LEGEND_ENTRIES), ...groups.filter(({ code }) => code < 0)];
  const inLegend = new Set(listed.map(({ code }) => code));

  // A dot that stands for several rows takes the colour of most of them.
  const pointsOfCode = new Map([[-1, []]]);
  for (const [point, own] of rowsAtPoint) {
    const { code } = groupRows(own, facet)[0];
    pushTo(pointsOfCode, inLegend.has(code) ? code : -1, point);
  }
  const smallest = DATA.points.length < 500 ? 9 : 4;
  const traces = [...pointsOfCode].map(([code, points]) => ({
    type: "scatter",
    mode: "markers",
    x: points.map((point) => DATA.points[point][0]),
    y: points.map((point) => DATA.points[point][1]),
    customdata: points,
    hoverinfo: "none",
    marker: {
      color: facet.colour(code),
      size: points.map((point) => smallest + 1 + 1.6 * Math.log2(rowsAtPoint.get(point).length)),
      line: { width: 0 },
      opacity: 0.8,
    },
  }));
  drawChart($("map"), traces, {
    showlegend: false,
    uirevision: "keep the zoom",
    xaxis: mapRange(0),
    yaxis: mapRange(1),
    annotations: facet === CLUSTER ? clusterLabels(pointsOfCode) : [],
  });

  const entries = listed.map(({ code, orders }) =>
    onActivate(
      element(
        "li", { title: facet.name(code) },
        swatch(facet.colour(code)), element("span", {}, facet.name(code)), element("small", {}, wholeNumber(orders)),
      ),
      () => toggleFilter(facet, code),
    ));
  const unlisted = groups.length - listed.length;
  if (unlisted) entries.push(element("li", {}, swatch(GREY), element("span", {}, `${wholeNumber(unlisted)} more`)));
  $("legend").replaceChildren(...entries);
}

// Each number sits where its cluster is densest: the mean of a split cluster can be empty space.
function clusterLabels(pointsOfCode) {
  return [...pointsOfCode].filter(([code]) => code >= 0).map(([code, points]) => {
    const spots = points.slice(0, 150).map((point) => DATA.points[point]);
    const spread = ([x, y]) => spots.reduce((sum, [u, v]) => sum + Math.hypot(x - u, y - v) ** 0.5, 0);
    const spreads = spots.map(spread);
    const [x, y] = spots[spreads.indexOf(Math.min(...spreads))];
    return {
      x, y,
      text: `<b>${code + 1}</b>`,
      showarrow: false,
      yshift: points.length < 30 ? 18 : 0,
      bgcolor: "rgba(255,255,255,0.9)",
      bordercolor: CLUSTER.colour(code),
      borderpad: 2,
      font: { color: "#1b2733" },
    };
  });
}
