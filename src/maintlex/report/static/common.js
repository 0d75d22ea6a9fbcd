"use strict";
// What the report and the study share. Users' text reaches the page only as text nodes.

const DATA = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);

// Middle tones, which show on a light page and on a dark one.
const PALETTE = [
  "#3b82c4", "#e08a1e", "#2f9e6b", "#d1524a", "#8f6fc4", "#2bb0c4", "#d668a6", "#a2744a",
  "#9db32c", "#5a68d9", "#dcb722", "#1c8a7a", "#f08f7d", "#7fb2e5", "#b0406f", "#6fc48c",
  "#b9a0dc", "#7d8a2e", "#ff5d1f", "#8a8af0", "#c4a484", "#c03fd2", "#6a7f92", "#00c78c",
  "#c2571a", "#5aa7a0", "#ee9ac0", "#7a52a8", "#bcc75a", "#ab9410",
];
const GREY = "#97a3b0";
const DAY = 86400000;

const wholeNumber = new Intl.NumberFormat("en", { maximumFractionDigits: 0, signDisplay: "negative" }).format;
const shortNumber = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;
const roughNumber = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;
const percent = (part, whole) =>
  part > 0 && part < whole / 200 ? "<1%" : `${whole ? Math.round((100 * part) / whole) : 0}%`;
const counted = (count, noun, nouns = `${noun}s`) => `${wholeNumber(count)} ${count === 1 ? noun : nouns}`;
const clip = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const extent = (values) => values.reduce(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [Infinity, -Infinity]);

// Children may be nested in lists, and falsy ones are left out.
const present = (...children) => children.flat(Infinity).filter(Boolean);

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...present(children));
  return node;
}

const small = (...children) => element("small", {}, children);
const bold = (...children) => element("b", {}, children);
const hint = (...children) => element("p", { className: "hint" }, children);
const swatch = (colour) => element("i", { className: "swatch", style: `background:${colour}` });

function showTooltip(lines, x, y) {
  const tooltip = $("tooltip");
  tooltip.replaceChildren(...present(lines));
  tooltip.hidden = false;
  tooltip.style.left = `${Math.max(0, Math.min(x + 14, innerWidth - tooltip.offsetWidth - 24))}px`;
  tooltip.style.top = `${y + 14 + tooltip.offsetHeight < innerHeight ? y + 14 : y - 14 - tooltip.offsetHeight}px`;
}

const hideTooltip = () => ($("tooltip").hidden = true);

function pushTo(map, key, value) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(value);
}
