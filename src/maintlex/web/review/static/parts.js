// What the page's views share. Users' text only ever becomes text nodes.

export const byId = (id) => document.getElementById(id);
// Inside the app, answers become a glossary, which cannot hold one for a single row.
export const TERMS_ONLY = location.search === "?terms";
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export async function call(action, body = {}) {
  const response = await fetch(`api/${action}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Review-Key": location.hash.slice(1) },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The review has stopped. Run the same command again, then repeat that step.");
  });
  const result = await response.json();
  if (!response.ok) throw Object.assign(new Error(result.error), { status: response.status });
  return result;
}

// Enter and Esc both go back, so that a key pressed out of habit loses nothing.
export function confirmed(title, yes, ...body) {
  const button = (properties, text, key) => element("button", properties, `${text} `, element("kbd", {}, key));
  const buttons = [
    button({ id: "no", className: "primary", autofocus: true }, "Go back", "Esc"),
    button({ id: "yes", className: "danger" }, yes, "Y"),
  ];
  const dialog = element(
    "dialog",
    { id: "confirm" },
    element("h2", { id: "confirm-title" }, title),
    element("div", { id: "confirm-body" }, ...body),
    element("div", { className: "actions" }, ...buttons),
  );
  const aria = { role: "alertdialog", "aria-labelledby": "confirm-title", "aria-describedby": "confirm-body" };
  for (const [name, value] of Object.entries(aria)) dialog.setAttribute(name, value);
  document.body.append(dialog);
  dialog.showModal();
  // A screen reader waits for a busy page, which here is waiting for its user.
  const wasBusy = document.body.getAttribute("aria-busy") ?? "false";
  document.body.setAttribute("aria-busy", "false");
  return new Promise((resolve) => {
    const answer = (isYes) => {
      dialog.close();
      dialog.remove();
      document.body.setAttribute("aria-busy", wasBusy);
      resolve(isYes);
    };
    buttons[0].onclick = dialog.oncancel = () => answer(false);
    buttons[1].onclick = () => answer(true);
    dialog.onkeydown = (event) => {
      event.stopPropagation();
      const key = event.key.toLowerCase();
      if (key === "y" || key === "escape" || (key === "enter" && event.repeat)) event.preventDefault();
      if (!event.repeat && (key === "y" || key === "escape")) answer(key === "y");
    };
  });
}

// The second click of a double click would land on whatever the first one brought up.
// Not every browser counts taps, so those go by their time and place.
const DOUBLE_TAP = { milliseconds: 350, pixels: 24 };
let lastTap = null;
let isDoubleTap = false;
addEventListener("pointerdown", (tap) => {
  isDoubleTap =
    tap.pointerType === "touch" &&
    tap.timeStamp - lastTap?.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(tap.screenX - lastTap.screenX, tap.screenY - lastTap.screenY) < DOUBLE_TAP.pixels;
  lastTap = tap;
}, true);
addEventListener("click", (click) => {
  if (click.detail > 1 || (click.detail && isDoubleTap)) click.stopPropagation();
}, true);
