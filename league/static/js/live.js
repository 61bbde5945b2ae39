// The score sheet, kept up to date. htmx asks for news; this says when, and tells who listens.

const live = document.getElementById("live");
const connection = document.getElementById("connection");

export const state = () => JSON.parse(document.getElementById("state").dataset.state);
export const onNews = (listener) => live.addEventListener("htmx:afterSwap", own(listener));
export const show = (html) => htmx.swap(live, html, { swapStyle: "innerHTML" });
export const announce = (text) => (document.getElementById("announcer").textContent = text);

const own = (listener) => (event) => event.target === live && listener(event);
const on = (name, listener) => live.addEventListener(`htmx:${name}`, own(listener));

on("configRequest", ({ detail }) => (detail.parameters.stamp = state().stamp));
on("beforeRequest", (event) => document.hidden && event.preventDefault());
// An answer that a save has overtaken would put the older sheet back.
on("beforeSwap", ({ detail }) => {
  if (detail.requestConfig.parameters.stamp != state().stamp) detail.shouldSwap = false;
});
on("afterRequest", ({ detail: { xhr } }) => {
  connection.hidden = xhr.status > 0 && xhr.status < 500;
  if (xhr.status === 404) location.reload();
});
document.addEventListener("visibilitychange", () => htmx.trigger(live, "news"));

const lastRound = () => document.getElementById("last-round")?.textContent ?? "";
let told = lastRound();
onNews(() => {
  const totals = [...live.querySelectorAll("thead [data-seat]")].map((seat) => seat.textContent);
  if (lastRound() !== told) announce(`${(told = lastRound())} Totals: ${totals.join("; ")}.`);
});
