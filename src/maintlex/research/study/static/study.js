// The study's figures: the maps, the K-Means curves and the confusion matrices.

const COLOURINGS = [...Object.entries(DATA.labels), ["keyword action", DATA.keyword_actions], ["cluster", null]];
const sides = (menu) => [["raw", "raw"], ["other", $(menu).value]];

function drawMaps() {
  const [, labels] = COLOURINGS[$("colour-by").selectedIndex];
  for (const [side, variant] of sides("map-variant")) {
    const { points, clusters, cluster_names: names } = DATA.maps[variant];
    const members = new Map();
    points.forEach((_, text) => pushTo(members, labels ? labels[text] : `${clusters[text] + 1}. ${names[clusters[text]]}`, text));
    const ranked = [...members].filter(([name]) => name).sort((a, b) => b[1].length - a[1].length);
    const rest = [...(members.get("") ?? []), ...ranked.slice(PALETTE.length).flatMap(([, texts]) => texts)];
    const groups = [
      { name: "Unclear, blank or rare", texts: rest, colour: GREY },
      ...ranked.slice(0, PALETTE.length).map(([name, texts], place) => ({ name, texts, colour: PALETTE[place] })),
    ].filter(({ texts }) => texts.length);
    const [x, y] = [0, 1].map((axis) => between(...extent(points.map((point) => point[axis]))));
    const dots = groups.map(({ texts, colour }) => texts.map((text) => {
      const dot = shape("circle", { cx: x(points[text][0]), cy: y(points[text][1]), r: points.length < 500 ? 4.5 : 2, fill: colour });
      return mark(dot, () => describeText(variant, text));
    }));
    $(`map-${side}-title`).textContent = capitalised(variant);
    $(`map-${side}`).replaceChildren(chart(`Map of the ${variant} texts`, dots, { height: 430 }), legend(groups));
  }
}

function describeText(variant, text) {
  const labels = COLOURINGS.filter(([, own]) => own?.[text]).map(([name, own]) => `${name}: ${own[text]}`);
  return [
    element("b", {}, clip(DATA.texts.original[text], 400)),
    element("div", {}, clip(DATA.texts[variant][text], 400)),
    element("small", {}, labels.join(" · ")),
  ];
}

// `runs` has a curve for each seed. Return, for each K, their mean and their deviation.
function spreadOf(runs) {
  return DATA.kmeans.k.map((_, k) => {
    const mean = runs.reduce((sum, run) => sum + run[k], 0) / runs.length;
    return [mean, Math.sqrt(runs.reduce((sum, run) => sum + (run[k] - mean) ** 2, 0) / Math.max(1, runs.length - 1))];
  });
}

function drawCurves(id, title, transform, from, label) {
  const ks = DATA.kmeans.k;
  const curves = Object.entries(DATA.kmeans.scores).slice(from).map(([name, runs], place) => ({
    name,
    colour: PALETTE[from + place],
    spread: spreadOf(runs.map((run, seed) => run.map((score, k) => transform(score, seed, k)))),
  }));
  const reach = extent([0, ...curves.flatMap(({ spread }) => spread.flatMap(([mean, deviation]) => [mean - deviation, mean + deviation]))]);
  const [x, y] = [linearScale(ks[0], ks.at(-1)), linearScale(...reach, 0.001, label)];
  const shapes = curves.map(({ name, colour, spread }) => spread.map(([mean, deviation], k) => {
    const [cx, cy] = [x.at(ks[k]), 100 - y.at(mean)];
    return [
      shape("line", { class: "band", x1: cx, x2: cx, y1: 100 - y.at(mean - deviation), y2: 100 - y.at(mean + deviation), stroke: colour }),
      k > 0 && shape("line", { class: "curve", x1: x.at(ks[k - 1]), y1: 100 - y.at(spread[k - 1][0]), x2: cx, y2: cy, stroke: colour }),
      mark(shape("circle", { cx, cy, r: 3, fill: colour }), () => `${capitalised(name)}, K = ${ks[k]}: ${label(mean)}`),
    ];
  }));
  $(id).replaceChildren(element("h3", {}, title), legend(curves), chart(title, shapes, { x, y, height: 300 }));
}

function drawKMeans() {
  drawCurves("kmeans-score", "Score by K", (score) => score, 0, roughNumber);
  const gain = (score, seed, k) => DATA.kmeans.scores.raw[seed][k] / score - 1;
  drawCurves("kmeans-gain", "Improvement by K", gain, 1, (share) => `${roughNumber(100 * share)}%`);
}

function drawConfusion() {
  for (const [side, variant] of sides("lstm-variant")) {
    for (const [output, classes] of Object.entries(DATA.lstm.classes)) {
      const names = classes.map((name) => clip(name, 28));
      const line = (counts, row) => {
        const total = counts.reduce((sum, count) => sum + count) || 1;
        const cell = (count, column) => element("td", {
          className: count > total / 2 ? "strong" : "",
          style: `--share:${count / total}`,
          title: `${names[row]} taken for ${names[column]}: ${percent(count, total)}`,
        }, count && String(count));
        return element("tr", {}, element("th", { scope: "row" }, names[row]), counts.map(cell));
      };
      const head = element("tr", {}, element("td", {}), names.map((name) => element("th", { scope: "col" }, element("span", {}, name))));
      const lines = DATA.lstm.confusion[variant][output].map(line);
      $(`${output}-${side}-title`).textContent = `${capitalised(output)}, ${variant}`;
      $(`${output}-${side}`).replaceChildren(element("table", { className: "matrix" }, element("thead", {}, head), element("tbody", {}, lines)));
    }
  }
}

$("colour-by").append(...COLOURINGS.map(([name]) => new Option(name)));
$("colour-by").onchange = $("map-variant").onchange = drawMaps;
drawMaps();
if (DATA.kmeans) drawKMeans();
if (DATA.lstm) {
  $("lstm-variant").onchange = drawConfusion;
  drawConfusion();
}
