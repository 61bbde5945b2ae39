// The next round: kept as it is typed, then handed to the outbox.
import * as entry from "./entry.js";
import * as live from "./live.js";
import * as outbox from "./outbox.js";
import * as panel from "./panel.js";
import { read, write } from "./store.js";
import { showWaiting } from "./waiting.js";

export function setUpDock(dock, { onEntered }) {
  let form = dock.querySelector("form");
  const url = form.getAttribute("action");
  const draftKey = `draft ${url}`;
  // The last round that this page loaded with, or saved itself.
  let mine = live.state().position;
  const isOpen = () => form.classList.contains("open");
  const begun = () => isOpen() || entry.hasText(form);

  function keepDraft() {
    write(draftKey, begun() ? { fields: entry.fieldsOf(form), open: isOpen() } : null);
  }

  function adopt() {
    const draft = isOpen() ? null : read(draftKey);
    for (const [name, value] of Object.entries(draft?.fields ?? {})) {
      if (form.elements[name]) form.elements[name].value = value;
    }
    if (draft?.open) form.classList.add("open");
    entry.setUp(form);
  }

  // A round that is begun keeps the position it began at, so that the server can spot a double.
  async function followSheet() {
    const { position, finished, lineup } = live.state();
    form.classList.toggle("idle", finished && !begun());
    if (!begun()) form.elements.seen.value = position;
    if (lineup === dock.dataset.lineup || isOpen()) return;
    const page = await fetch(location.pathname).then((response) => response.text(), () => "");
    const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("dock");
    if (!fresh || isOpen()) return;
    dock.dataset.lineup = fresh.dataset.lineup;
    form.replaceWith((form = fresh.querySelector("form")));
    adopt();
  }

  function settle() {
    keepDraft();
    followSheet();
    form.elements.out[0].focus({ preventScroll: true });
  }

  function close({ keep }) {
    if (keep && entry.hasText(form)) form.classList.remove("open");
    else entry.clear(form);
    settle();
  }

  dock.addEventListener("input", keepDraft);
  dock.addEventListener("click", (event) => {
    const button = event.target.closest("[data-close], [data-clear]");
    if (button) {
      event.preventDefault();
      close({ keep: button.matches("[data-close]") });
    } else if (event.target.name === "out" && event.detail && !isOpen()) {
      // One tap has saved a round, so the second half of a double tap must not save another.
      form.classList.add("resting");
      setTimeout(() => form.classList.remove("resting"), 500);
    }
  });
  dock.addEventListener("submit", (event) => {
    const complete = entry.isComplete(form);
    if (complete) outbox.add(url, { ...entry.fieldsOf(form), mine }, entry.describe(form));
    // Only now: should the phone's storage fail, the browser posts the form itself.
    event.preventDefault();
    if (!complete) return;
    close({ keep: false });
    onEntered();
  });
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape" && isOpen()) return close({ keep: true });
    if (!/^\d$/.test(event.key) || event.repeat || event.target.matches("[type=text]")) return;
    const radio = [...form.elements.out].at(event.key - 1);
    if (!radio || form.matches(".idle")) return;
    event.preventDefault();
    entry.choose(form, radio);
    keepDraft();
  });

  outbox.events.addEventListener("saved", ({ detail: { round, html, position } }) => {
    if (round.url !== url) return;
    mine = Math.max(mine, position);
    form.elements.seen.value = Math.max(form.elements.seen.value, position);
    if (begun()) keepDraft();
    live.show(html);
    const more = begun() || outbox.waiting().some((other) => other.url === url);
    if (live.state().finished && !more) document.getElementById("result").click();
  });
  outbox.events.addEventListener("refused", ({ detail: round }) => {
    if (round.url === url && !isOpen() && !panel.isOpen()) panel.openRefused(round);
  });
  live.onNews(followSheet);
  showWaiting(document.getElementById("waiting"), { url, onChoose: panel.openRefused });
  // On a slow network, the winner can be tapped before this script has arrived.
  const tapped = !isOpen() && form.querySelector(".who :checked");
  adopt();
  followSheet();
  if (tapped) queueMicrotask(() => entry.choose(form, tapped));

  return {
    unsent: () => outbox.waiting().filter((round) => round.url === url),
    focus: () => form.elements.out[0].focus(),
  };
}
