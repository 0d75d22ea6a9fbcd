// The clusters, and the words that go together.

const TABLE_WORDS = 20;

function drawClusters(rows) {
  const groups = groupRows(rows, CLUSTER);
  const examples = ({ code, rows: own }) => {
    const texts = activeFilters().length ? [...new Set(own.slice(0, 200).map(rawOf))].slice(0, 3) : LIKENESS.clusters[code]?.examples;
    return code >= 0 && texts.map((text) => small(clip(text, 110)));
  };
  drawRanking("clusters", CLUSTER, groups, [
    nameColumn(CLUSTER, ({ code }) => small(LIKENESS.clusters[code]?.terms.slice(3).join(", "))),
    barColumn(CLUSTER, groups, "orders"),
    ROWS.cost && barColumn(CLUSTER, groups, "cost"),
    { title: "Examples", className: "wide", cell: examples },
  ], "Orders");
}

const wordsOf = (row) => LIKENESS.wordsOfMeaning[LIKENESS.meaningOfText[ROWS.text[row]]] ?? [];

function countTogether(rows) {
  const counts = new Int32Array(LIKENESS.words.length);
  for (const row of rows) for (const word of wordsOf(row)) counts[word]++;
  const top = sorted([...counts.keys()].filter((word) => counts[word]), (word) => counts[word], false).slice(0, TABLE_WORDS);
  const placeOf = new Int32Array(counts.length).fill(-1);
  top.forEach((word, place) => (placeOf[word] = place));
  const together = top.map(() => top.map(() => 0));
  for (const row of rows) {
    const words = wordsOf(row);
    for (const one of words) for (const other of words) if (placeOf[one] >= 0 && placeOf[other] >= 0) together[placeOf[one]][placeOf[other]]++;
  }
  return [top, together];
}

function drawWords(rows) {
  const [top, together] = countTogether(rows);
  if (top.length < 2) return $("words").replaceChildren(hint("Nothing to show."));
  const names = top.map((word) => clip(LIKENESS.words[word], 30));
  const behind = (...places) => ({
    title: `Orders with ${places.map((place) => `“${names[place]}”`).join(" and ")}`,
    rows,
    test: (row) => places.every((place) => wordsOf(row).includes(top[place])),
  });
  const cell = (one, other) => {
    if (one === other) return element("td", { className: "self" });
    const share = together[one][other] / together[other][other];
    const title = `${percent(share, 1)} of those with “${names[other]}” also have “${names[one]}”`;
    return element("td", { className: share > 0.5 ? "strong" : "", style: `--share:${share ** 0.7}`, title }, share >= 0.095 && figure(wholeNumber(100 * share), behind(one, other)));
  };
  const head = element("tr", {}, element("td", {}), names.map((name) => element("th", { scope: "col" }, element("span", {}, name))));
  const lines = names.map((name, one) =>
    element("tr", {}, element("th", { scope: "row" }, `${name} `, figure(small(wholeNumber(together[one][one])), behind(one))), names.map((_, other) => cell(one, other))));
  $("words").replaceChildren(element("table", { className: "matrix" }, element("thead", {}, head), element("tbody", {}, lines)));
}
