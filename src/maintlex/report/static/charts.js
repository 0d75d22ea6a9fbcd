// Charts in SVG. Places are percentages, so a chart fits a phone or a sheet of paper unredrawn.
// A scale is { at(value), ticks: [[value, label], ...] }, where `at` runs from 0 to 100.

const REACH = 24; // How many pixels a tap may miss a mark by.

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, typeof value === "number" && /^(c?[xy]\d?|width|height)$/.test(name) ? `${value.toFixed(3)}%` : value);
  }
  node.append(...present(children));
  return node;
}

const between = (low, high) => (value) => (100 * (value - low)) / (high - low || 1);

function linearScale(low, high, leastStep = 1, label = shortNumber) {
  const rough = Math.max(leastStep, (high - low) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((times) => times * power >= rough) * power;
  const [first, last] = [Math.floor(low / step), Math.max(1, Math.ceil(high / step))];
  const values = Array.from({ length: last - first + 1 }, (_, place) => (first + place) * step);
  return { at: between(first * step, last * step), ticks: values.map((value) => [value, label(value)]) };
}

const dayText = (day, parts) => new Date(day * DAY).toLocaleDateString("en-GB", { timeZone: "UTC", ...parts });

function timeScale(first, last) {
  const days = Array.from({ length: Math.floor(last) - Math.ceil(first) + 1 }, (_, place) => Math.ceil(first) + place);
  const monthOf = (date) => 12 * date.getUTCFullYear() + date.getUTCMonth();
  const firsts = days.filter((day) => new Date(day * DAY).getUTCDate() === 1);
  const months = [1, 2, 3, 6, 12, 24, 60, 120].find((step) => firsts.length <= (step < 12 ? 4 : 6) * step);
  const parts = firsts.length < 2 ? { day: "numeric", month: "short", year: "2-digit" } : { month: months < 12 ? "short" : undefined, year: "numeric" };
  const ticks = firsts.length < 2
    ? days.filter((_, place) => place % Math.ceil(days.length / 4) === 0)
    : firsts.filter((day) => monthOf(new Date(day * DAY)) % months === 0);
  return { at: between(first, last), ticks: ticks.map((day) => [day, dayText(day, parts)]) };
}

// A mark says what it stands for when pointed at, and any `behind()` gives the orders that it opens.
const mark = (node, describe, behind) => Object.assign(node, { describe, behind });

// `shapes` may hold marks. A chart with `lanes` has their names in place of a y axis.
function chart(label, shapes, { x, y, lanes, height }) {
  const grid = [
    (x?.ticks ?? []).map(([value, text]) => [
      shape("line", { class: "grid", x1: x.at(value), x2: x.at(value), y1: 0, y2: 100 }),
      shape("text", { class: "x", x: x.at(value), y: 100, dy: "16px" }, text),
    ]),
    (y?.ticks ?? []).map(([value, text]) => [
      shape("line", { class: "grid", x1: 0, x2: 100, y1: 100 - y.at(value), y2: 100 - y.at(value) }),
      shape("text", { class: "y", x: 0, y: 100 - y.at(value), dx: "-6px", dy: "4px" }, text),
    ]),
  ];
  const marks = present(shapes).filter((node) => node.describe);
  const keys = `The arrow keys move${marks[0]?.behind ? ", and Enter opens the orders" : ""}.`;
  const svg = shape("svg", { role: "img", tabindex: "0", "aria-label": `${label}. ${keys}` }, grid, shapes);
  makeInteractive(svg, marks);
  const names = lanes && element("ul", {}, lanes.map((name) => element("li", { title: name }, name)));
  const style = lanes ? `--lanes:${lanes.length}` : height ? `--height:${height}px` : "";
  return element("div", { className: lanes ? "chart lanes" : y ? "chart axes" : "chart", style }, names, svg);
}

const laneAt = (lane, lanes) => (100 * (lane + 0.5)) / lanes;

function makeInteractive(svg, marks) {
  let current;
  const nearest = ({ target, clientX, clientY }) => {
    if (target.describe) return target;
    const distances = marks.map((node) => {
      const { left, right, top, bottom } = node.getBoundingClientRect();
      return Math.hypot(Math.max(left - clientX, 0, clientX - right), Math.max(top - clientY, 0, clientY - bottom));
    });
    const [least] = extent(distances);
    return least <= REACH ? marks[distances.indexOf(least)] : undefined;
  };
  const pointAt = (node, x, y) => {
    current?.classList.remove("current");
    current = node;
    current?.classList.add("current");
    if (current) showTooltip(current.describe(), x, y);
    else hideTooltip();
  };
  svg.onpointermove = (event) => event.pointerType === "mouse" && pointAt(event.target.describe && event.target, event.clientX, event.clientY);
  svg.onpointerleave = () => pointAt();
  svg.addEventListener("focusout", () => pointAt());
  svg.onclick = (event) => {
    const node = nearest(event);
    if (node?.behind) openOrders(node.behind());
    else pointAt(node, event.clientX, event.clientY);
  };
  svg.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (step && marks.length) {
      const node = marks.at(current ? (marks.indexOf(current) + step) % marks.length : Math.min(0, step));
      const { right, bottom } = node.getBoundingClientRect();
      pointAt(node, right, bottom);
    } else if (event.key === "Enter" && current?.behind) openOrders(current.behind());
    else return;
    event.preventDefault();
  };
}

const legend = (entries) => element("p", { className: "legend" }, present(entries).map(({ name, colour }) => element("span", {}, swatch(colour), clip(name, 40))));
