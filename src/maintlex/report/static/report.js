// The filter bar, and the redrawing of every section when it changes.

const MENU_ENTRIES = 2000;
let selected = ALL_ROWS;

function toggleFilter(facet, code) {
  facet.chosen = facet.chosen === code ? null : code;
  refresh();
}

function addFilterMenu(facet) {
  const codes = [...facet.bySize.slice(0, MENU_ENTRIES), -1];
  const options = codes.map((code) => new Option(clip(facet.name(code), 60), code));
  facet.menu = element("select", { id: `filter-${facet.id}`, ariaLabel: facet.title }, new Option(`${facet.title}: all`, ""), ...options);
  facet.menu.onchange = () => {
    facet.chosen = facet.menu.value === "" ? null : Number(facet.menu.value);
    refresh();
  };
  $("selects").append(facet.menu);
}

function refresh() {
  selected = selectRows($("search").value);
  for (const { menu, chosen } of FACETS) {
    menu.value = chosen ?? "";
    menu.classList.toggle("active", chosen !== null);
  }
  const filtered = $("search").value !== "" || FACETS.some(({ chosen }) => chosen !== null);
  $("clear").hidden = !filtered;
  $("shown").value = `${filtered ? `${wholeNumber(selected.length)} of ` : ""}${counted(ALL_ROWS.length, "order")}`;
  $("tooltip").hidden = true;
  drawOverview(selected);
  if ($("trend")) drawTrend(selected);
  if (ASSET) drawAssets(selected);
  if ($("map")) {
    drawMap(selected);
    drawClusters(selected);
  }
  drawOrders(selected);
}

function afterTyping(act) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(act, 200);
  };
}

FACETS.forEach(addFilterMenu);
if (ASSET) setUpAssets();
if ($("map")) setUpMap();

$("search").oninput = afterTyping(refresh);
$("clear").onclick = () => {
  $("search").value = "";
  for (const facet of FACETS) facet.chosen = null;
  refresh();
};
$("download").onclick = () => downloadRows(selected);
$("trend-measure")?.addEventListener("change", () => drawTrend(selected));
$("colour-by")?.addEventListener("change", () => drawMap(selected));
$("asset-ranking")?.addEventListener("change", () => drawAssets(selected));
$("asset-search")?.addEventListener("input", afterTyping(() => drawAssets(selected)));
$("cooccurrence")?.addEventListener("click", ({ target }) => {
  if (!target.dataset.words) return;
  $("search").value = target.dataset.words;
  refresh();
  $("order-list").scrollIntoView();
});
refresh();
