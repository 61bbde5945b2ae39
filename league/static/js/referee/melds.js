// Draws a meld as buttons: one for each tile, and one under each seam, to split or join there.
import { make } from "../web/dom.js";

const SIGNS = { good: "✓", bad: "✗", cut: "?" };

// The page has each sentence, and a key for each tile.
const words = document.getElementById("referee").dataset;
const keyOf = (tile) => document.querySelector(`#keys [data-add=${tile}]`);
const nameOf = (tile) => keyOf(tile).getAttribute("aria-label");

function button(label, properties) {
  const element = make("button", { type: "button", ...properties });
  element.setAttribute("aria-label", label);
  return element;
}

export function tileButton(tile, onclick) {
  const { className, textContent } = keyOf(tile);
  return button(nameOf(tile), { className, textContent, onclick });
}

export function sign(kind) {
  const element = make("b", { className: `sign ${kind}`, textContent: SIGNS[kind] });
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", words[kind]);
  return element;
}

// The button after a meld's first `count` tiles. After the last, it joins on the meld that follows.
function seam(meld, count, { layout, edit }) {
  const index = layout.melds.indexOf(meld);
  const offer = (kind, { tile }, where) =>
    button(words[kind].replace("{}", nameOf(tile)), {
      className: `seam ${kind}`,
      onclick: () => edit(() => layout[kind](index, where)),
    });
  if (count < meld.tiles.length) return offer("split", meld.tiles[count], count);
  const follower = layout.follower(meld);
  if (!follower) return "";
  const join = offer("join", follower.tiles[0], layout.melds.indexOf(follower));
  const { className, textContent } = keyOf(follower.tiles[0].tile);
  join.append(make("span", { className, textContent }));
  return join;
}

// `place` is the table or the rack, from place.js.
export function drawMeld(meld, place) {
  const { picked, open } = place.layout;
  const row = make("div", { className: "meld" });
  row.classList.toggle("open", meld === open);
  for (const [at, entry] of meld.tiles.entries()) {
    const tile = tileButton(entry.tile, () => place.pick(entry));
    tile.classList.toggle("doubtful", !entry.sure);
    tile.setAttribute("aria-pressed", entry === picked);
    row.appendChild(make("span")).append(tile, place.isRack ? "" : seam(meld, at + 1, place));
  }
  const onclick = () => place.edit((layout) => layout.addTo(meld));
  const add = button(words.addHere, { className: "add", textContent: "+", onclick });
  row.append(place.isRack ? "" : add, place.sign(meld) ?? "");
  return row;
}
