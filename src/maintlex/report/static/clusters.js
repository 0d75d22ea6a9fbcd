// The clusters with their words, sizes and examples.

function clusterExamples({ code, rows }, filtered) {
  if (code < 0) return [];
  const own = () => [...new Set(rows.slice(0, 200).map((row) => TEXTS.raw[ROWS.text[row]]))].slice(0, 3);
  return (filtered ? own() : DATA.clusters[code].examples).map((text) => element("small", {}, clip(text, 110)));
}

function drawClusters(rows) {
  const groups = groupRows(rows, CLUSTER);
  const title = ({ code }) => [
    swatch(CLUSTER.colour(code)),
    element("b", {}, CLUSTER.name(code)),
    element("small", {}, DATA.clusters[code]?.terms.slice(3).join(", ") ?? ""),
  ];
  drawTable(
    $("clusters"),
    groups,
    [
      { title: "Cluster", cell: title },
      barColumn("Orders", groups, "orders"),
      ROWS.cost && barColumn("Cost", groups, "cost"),
      { title: "Commonest fault", cell: (group) => commonestFault(group.rows) },
      { title: "Examples", cell: (group) => clusterExamples(group, rows.length < ALL_ROWS.length) },
    ],
    { limit: 10, choose: ({ code }) => toggleFilter(CLUSTER, code) },
  );
}
