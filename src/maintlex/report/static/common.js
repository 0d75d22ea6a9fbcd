"use strict";
// What the report and the study share. Users' text reaches the page only as text nodes.

const DATA = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);

const PALETTE = [
  "#2a6fb0", "#e08a1e", "#2f9e6b", "#c9453c", "#8563b8", "#2bb0c4", "#d668a6", "#8c6239",
  "#9db32c", "#1d3c6e", "#e8c22e", "#0f6b5c", "#f08f7d", "#7fb2e5", "#7d1f4d", "#7fcf9a",
  "#b9a0dc", "#5f6b1e", "#ff5d1f", "#4b4bd6", "#c4a484", "#b01fc4", "#465562", "#00c78c",
  "#a83a00", "#5aa7a0", "#f2a6c9", "#3d2a66", "#cfd96b", "#9c8400",
];
const GREY = "#c5cdd5";

const wholeNumber = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;
const shortNumber = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const percent = (part, whole) =>
  part > 0 && part < whole / 200 ? "<1%" : `${whole ? Math.round((100 * part) / whole) : 0}%`;
const counted = (count, noun) => `${wholeNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
const clip = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child !== null && child !== false));
  return node;
}

const swatch = (colour) => element("i", { className: "swatch", style: `background:${colour}` });

// Plotly reads some tags in its labels.
const plainLabel = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function drawChart(node, traces, layout) {
  const axis = { gridcolor: "#edf0f3", zeroline: false, automargin: true, fixedrange: true };
  return Plotly.react(
    node,
    traces,
    {
      font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: "#465562" },
      margin: { l: 8, r: 8, t: 8, b: 8 },
      hovermode: "closest",
      ...layout,
      xaxis: { ...axis, ...layout.xaxis },
      yaxis: { ...axis, ...layout.yaxis },
    },
    { displayModeBar: false, responsive: true, showTips: false },
  );
}

// `describe` turns a point's customdata into the tooltip's lines.
function addTooltip(chart, describe) {
  const tooltip = $("tooltip");
  chart.on("plotly_hover", ({ points, event }) => {
    tooltip.replaceChildren(...describe(points[0].customdata));
    tooltip.hidden = false;
    tooltip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - 400))}px`;
    tooltip.style.top = `${Math.min(event.clientY + 14, innerHeight - tooltip.offsetHeight - 8)}px`;
  });
  chart.on("plotly_unhover", () => (tooltip.hidden = true));
}

function pushTo(map, key, value) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(value);
}
