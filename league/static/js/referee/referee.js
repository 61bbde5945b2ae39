// The referee's page. Photos and keys only write into its text fields: the server does the judging.
import "../rules/address.js";
import { make } from "../web/dom.js";
import { setUpPlace } from "./place.js";

const form = document.getElementById("referee");
const answer = document.getElementById("answer");
const keys = document.getElementById("keys");
// The place that the keys write to, while they are open.
let active = null;
// Keys that were opened to mend one tile close once it is mended.
let forOneTile = false;
// The drawn table or rack, if the last tap was on it.
let underFinger = null;

const page = {
  form,
  edit,
  openKeys,
  closeKeys,
  ask: () => form.dispatchEvent(new Event("change")),
  // The answer holds the user's leave to show a move, and the tiles that they pointed out.
  forgetAnswer: () => answer.replaceChildren(),
  showAnswer() {
    underFinger = null;
    form.querySelector(".questions").scrollIntoView();
  },
  rulesQuery: () =>
    new URLSearchParams([...new FormData(form)].filter(([key]) => /^(profile|large)$/.test(key))),
};
const [rack, table] = [...form.querySelectorAll("[data-place]")].map((root) =>
  setUpPlace(root, page),
);

function drawKeys() {
  const picked = active?.layout.picked;
  keys.hidden = !active;
  for (const piece of keys.querySelectorAll("[data-picked]")) piece.hidden = !picked;
  for (const piece of keys.querySelectorAll("[data-adding]")) piece.hidden = Boolean(picked);
  for (const place of [rack, table]) place.root.classList.toggle("active", place === active);
  if (!active) return;
  const inHand = ["[aria-pressed=true]", ".open", ".laid > :last-child", "h2"];
  const found = inHand.map((selector) => active.root.querySelector(selector)).find(Boolean);
  found.scrollIntoView({ block: "nearest" });
}

function openKeys(place, entry) {
  if (active !== place) closeKeys();
  forOneTile = Boolean(entry) && (forOneTile || !active);
  active = place;
  place.layout.picked = entry;
  if (place.isRack) place.layout.open = place.layout.melds[0];
  place.draw();
  drawKeys();
  keys.focus({ preventScroll: true });
}

function closeKeys() {
  const place = active;
  active = null;
  forOneTile = false;
  if (place) Object.assign(place.layout, { picked: null, open: null });
  place?.draw();
  drawKeys();
}

function edit(place, change) {
  change(place.layout);
  // Until the next answer comes, its steps would be applied to other melds.
  for (const button of answer.querySelectorAll("[data-step]")) button.disabled = true;
  if (forOneTile && !place.layout.picked) done();
  place.changed();
  drawKeys();
}

function done() {
  closeKeys();
  page.showAnswer();
}

keys.addEventListener("click", ({ target }) => {
  const { add, do: action } = target.closest("button")?.dataset ?? {};
  if (add) edit(active, (layout) => layout.put(add));
  else if (action === "next" || action === "remove") edit(active, (layout) => layout[action]());
  else if (action === "done") {
    done();
    page.ask();
  }
});

answer.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]")?.dataset.step;
  if (step) edit(table, (layout) => layout.takeStep(step));
});

// An answer that grows or shrinks must not move the tiles below it from under the finger.
form.addEventListener("pointerdown", ({ target }) => {
  underFinger = target.closest(".place .laid");
});
form.addEventListener("htmx:beforeSwap", () => {
  if (!underFinger) return;
  const top = () => underFinger.getBoundingClientRect().top;
  const before = top();
  form.addEventListener("htmx:afterSwap", () => scrollBy(0, top() - before), { once: true });
});

// While tiles are being tapped only their signs are on show, so nothing is solved.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  if (active) detail.parameters.question = "legal";
});
form.addEventListener("change", ({ target }) => target.name && closeKeys(), { capture: true });
// Typed melds are not the photo's, so none of them is at its edge.
form.table.addEventListener("input", () => {
  form.edge.value = "";
});
form.addEventListener("submit", () => {
  done();
  // The phone's keyboard would cover the answer.
  form.querySelector("[type=text]:focus")?.blur();
});

// A notice has replaced the answer, and with it the fields in which the user had replied to it.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  addEventListener(failure, ({ detail }) => {
    for (const [name, value] of detail.requestConfig.formData) {
      if (!["own", "also", "show"].includes(name)) continue;
      answer.append(make("input", { type: "hidden", name, value }));
    }
  });
}

function hear() {
  const understood = JSON.parse(answer.firstElementChild?.dataset.understood ?? "{}");
  rack.hear(understood.rack);
  table.hear(understood.table);
  for (const button of answer.querySelectorAll("[data-step]")) {
    button.hidden = !table.layout.allows(button.dataset.step);
  }
}
new MutationObserver(hear).observe(answer, { childList: true });
hear();
addEventListener("online", page.ask);
// The page comes with these disabled, since a tap would do nothing until now.
for (const button of form.querySelectorAll(".sources button")) button.disabled = false;
