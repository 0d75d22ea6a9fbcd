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

const wordsOf = (row) => LIKENESS.wordsOfMeaning[MEANINGS[row]] ?? [];

// Return the commonest words, and how many rows have each pair of them.
function countTogether(rows) {
  const [lists, counts] = [LIKENESS.wordsOfMeaning, new Int32Array(LIKENESS.words.length)];
  const weights = new Int32Array(lists.length);
  rows.forEach((row) => MEANINGS[row] >= 0 && weights[MEANINGS[row]]++);
  weights.forEach((weight, meaning) => weight && lists[meaning].forEach((word) => (counts[word] += weight)));
  const top = sorted([...counts.keys()].filter((word) => counts[word]), (word) => counts[word], false, TABLE_WORDS);
  const placeOf = new Int32Array(counts.length).fill(-1);
  top.forEach((word, place) => (placeOf[word] = place));
  const [together, places] = [top.map(() => new Int32Array(top.length)), new Int32Array(top.length)];
  weights.forEach((weight, meaning) => {
    let size = 0;
    if (weight) for (const word of lists[meaning]) if (placeOf[word] >= 0) places[size++] = placeOf[word];
    for (let one = 0; one < size; one++) for (let other = 0; other < size; other++) together[places[one]][places[other]] += weight;
  });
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
