// Orders or cost over time, stacked by fault.

const TREND_FAULTS = 6;

function firstOfMonths(months) {
  return (day) => {
    const date = new Date(day * 86400000);
    date.setUTCMonth(date.getUTCMonth() - (date.getUTCMonth() % months), 1);
    return date / 86400000;
  };
}

// Day 0 was a Thursday.
const mondayOf = (day) => day - ((((day + 3) % 7) + 7) % 7);

// Bars get their width in days, since Plotly's own stretches over the periods that are empty.
const PERIODS = [
  { name: "day", upTo: 60, start: (day) => day, width: 0.85, format: "%e %b %Y" },
  { name: "week", upTo: 300, start: mondayOf, width: 6, length: 7 * 86400000, format: "Week of %e %b %Y", from: "2024-01-01" },
  { name: "month", upTo: 5 * 366, start: firstOfMonths(1), width: 26, length: "M1", format: "%B %Y" },
  { name: "quarter", upTo: 16 * 366, start: firstOfMonths(3), width: 78, length: "M3", format: "Q%q %Y" },
  { name: "year", upTo: Infinity, start: firstOfMonths(12), width: 310, length: "M12", format: "%Y" },
];

function drawTrend(rows) {
  const dated = rows.filter((row) => ROWS.day[row] !== null);
  const days = [...new Set(dated.map((row) => ROWS.day[row]))].sort((a, b) => a - b);
  const period = PERIODS.find(({ upTo }) => (days.at(-1) - days[0] || 0) <= upTo);
  const startOf = new Map(days.map((day) => [day, period.start(day)]));
  const measure = $("trend-measure")?.value ?? "orders";

  const groups = groupRows(dated, FAULT, measure);
  const rest = stated(groups).slice(TREND_FAULTS).flatMap((group) => group.rows);
  const named = ({ code, rows }) => ({ name: FAULT.name(code), colour: FAULT.colour(code), rows });
  const series = [
    ...stated(groups).slice(0, TREND_FAULTS).map(named),
    { name: "Remaining faults", colour: "#7d8b99", rows: rest },
    ...groups.filter(({ code }) => code < 0).map(named),
  ];
  const traces = series.filter((one) => one.rows.length).map(({ name, colour, rows }) => {
    const sums = new Map();
    for (const row of rows) {
      const start = startOf.get(ROWS.day[row]);
      sums.set(start, (sums.get(start) ?? 0) + (measure === "cost" ? (ROWS.cost[row] ?? 0) : 1));
    }
    return {
      type: "bar",
      name: plainLabel(clip(name, 40)),
      x: [...sums.keys()].map(dateOf),
      y: [...sums.values()],
      width: period.width * 86400000,
      xperiod: period.length,
      xperiod0: period.from,
      xperiodalignment: "middle",
      xhoverformat: period.format,
      yhoverformat: ",.0f",
      marker: { color: colour },
    };
  });
  const heights = new Map();
  for (const { x, y } of traces) x.forEach((start, bar) => heights.set(start, (heights.get(start) ?? 0) + y[bar]));
  const tallest = Math.max(...heights.values());
  $("trend-hint").textContent = `${measure === "cost" ? "Cost" : "Orders"} per ${period.name}.`;
  drawChart($("trend"), traces, {
    barmode: "relative",
    hovermode: "x unified",
    showlegend: true,
    legend: { orientation: "h", y: 1.02, yanchor: "bottom", traceorder: "normal" },
    xaxis: { ...dateAxis(days[0], days.at(-1)), showgrid: false },
    yaxis: { dtick: measure === "orders" && tallest < 8 ? 1 : undefined },
  });
}
