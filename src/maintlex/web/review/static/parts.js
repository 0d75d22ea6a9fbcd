// What the page's two views share. Users' text only ever becomes text nodes.

export const byId = (id) => document.getElementById(id);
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
  if (!response.ok) throw new Error(result.error);
  return result;
}
