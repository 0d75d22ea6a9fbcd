// The study's figures: the maps, the K-Means curves and the confusion matrices.

const COLOURINGS = [...Object.entries(DATA.labels), ["keyword action", DATA.keyword_actions], ["cluster", null]];
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const sides = (menu) => [["raw", "raw"], ["other", $(menu).value]];

function drawMaps() {
  const [, labels] = COLOURINGS[$("colour-by").selectedIndex];
  for (const [side, variant] of sides("map-variant")) {
    const { points, clusters, cluster_names: names } = DATA.maps[variant];
    const members = new Map();
    points.forEach((_, text) => pushTo(members, labels ? labels[text] : `${clusters[text] + 1}. ${names[clusters[text]]}`, text));
    const ranked = [...members].filter(([name]) => name).sort((a, b) => b[1].length - a[1].length);
    const rest = [...(members.get("") ?? []), ...ranked.slice(PALETTE.length).flatMap(([, texts]) => texts)];
    const trace = (name, texts, color) => ({
      type: "scatter",
      mode: "markers",
      name: plainLabel(clip(name, 36)),
      x: texts.map((text) => points[text][0]),
      y: texts.map((text) => points[text][1]),
      customdata: texts.map((text) => [variant, text]),
      hoverinfo: "none",
      marker: { color, size: points.length < 500 ? 9 : 4, opacity: 0.8 },
    });
    const traces = ranked.slice(0, PALETTE.length).map(([name, texts], place) => trace(name, texts, PALETTE[place]));
    const axis = { visible: false, fixedrange: false };
    const height = 460 + 10 * traces.length;
    $(`map-${side}-title`).textContent = capitalised(variant);
    $(`map-${side}`).style.height = `${height}px`;
    drawChart($(`map-${side}`), [trace("Unclear, blank or rare", rest, GREY), ...traces], {
      height,
      xaxis: axis,
      yaxis: axis,
      legend: { orientation: "h", y: 0, itemsizing: "constant", font: { size: 11 }, maxheight: 260 },
    });
  }
}

function describeText([variant, text]) {
  const labels = COLOURINGS.filter(([, own]) => own?.[text]).map(([name, own]) => `${name}: ${own[text]}`);
  return [
    element("b", {}, clip(DATA.texts.original[text], 400)),
    element("div", {}, clip(DATA.texts[variant][text], 400)),
    element("small", {}, labels.join(" · ")),
  ];
}

// `runs` has a curve for each seed.
function curveWithBand(name, runs, color) {
  const x = DATA.kmeans.k;
  const average = (of) => x.map((_, k) => runs.reduce((sum, run) => sum + of(run[k], k), 0) / runs.length);
  const mean = average((value) => value);
  const correction = runs.length / Math.max(1, runs.length - 1);
  const deviation = average((value, k) => correction * (value - mean[k]) ** 2).map(Math.sqrt);
  const edge = (sign) => ({
    x, y: mean.map((value, k) => value + sign * deviation[k]),
    mode: "lines", line: { width: 0 }, hoverinfo: "skip", showlegend: false, legendgroup: name,
  });
  return [
    edge(-1),
    { ...edge(1), fill: "tonexty", fillcolor: `${color}22` },
    { x, y: mean, mode: "lines", name, legendgroup: name, line: { color } },
  ];
}

function drawKMeans() {
  const { scores } = DATA.kmeans;
  const curves = (transform, from) =>
    Object.entries(scores).flatMap(([name, runs], place) =>
      place < from ? [] : curveWithBand(name, runs.map((run, seed) => run.map((score, k) => transform(score, seed, k))), PALETTE[place]));
  const layout = (yaxis) => ({
    hovermode: "x unified",
    legend: { orientation: "h", y: 1.02, yanchor: "bottom", traceorder: "normal" },
    xaxis: { title: { text: "K" } },
    yaxis,
  });
  drawChart($("kmeans-score"), curves((score) => score, 0), layout({ title: { text: "Score" }, hoverformat: ".3f" }));
  drawChart(
    $("kmeans-gain"),
    curves((score, seed, k) => scores.raw[seed][k] / score - 1, 1),
    layout({ title: { text: "Improvement" }, tickformat: ".1%", zeroline: true }),
  );
}

function drawConfusion() {
  for (const [side, variant] of sides("lstm-variant")) {
    for (const [output, names] of Object.entries(DATA.lstm.classes)) {
      const counts = DATA.lstm.confusion[variant][output];
      const ticks = { tickvals: names.map((_, place) => place), ticktext: names.map((name) => plainLabel(clip(name, 28))), showgrid: false };
      const heatmap = {
        type: "heatmap",
        z: counts.map((row) => row.map((count) => count / (row.reduce((a, b) => a + b) || 1))),
        text: counts.map((row) => row.map((count) => count || "")),
        texttemplate: "%{text}",
        textfont: { size: 9 },
        hovertemplate: "%{y} taken for %{x}: %{z:.0%}<extra></extra>",
        colorscale: [[0, "#f7f9fb"], [1, PALETTE[0]]],
        zmin: 0, zmax: 1, xgap: 1, ygap: 1, showscale: false,
      };
      const height = 170 + 19 * names.length;
      $(`${output}-${side}-title`).textContent = `${capitalised(output)}, ${variant}`;
      $(`${output}-${side}`).style.height = `${height}px`;
      drawChart($(`${output}-${side}`), [heatmap], { height, xaxis: { ...ticks, tickangle: -55 }, yaxis: { ...ticks, autorange: "reversed" } });
    }
  }
}

$("colour-by").append(...COLOURINGS.map(([name]) => new Option(name)));
$("colour-by").onchange = $("map-variant").onchange = drawMaps;
drawMaps();
for (const side of ["raw", "other"]) addTooltip($(`map-${side}`), describeText);
if (DATA.kmeans) drawKMeans();
if (DATA.lstm) {
  $("lstm-variant").onchange = drawConfusion;
  drawConfusion();
}
