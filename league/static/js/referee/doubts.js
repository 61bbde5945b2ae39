// Asks about what the reader was not sure of, one thing at a time. One tap answers each question.
import { magnify } from "../photos/marks.js";
import { shield } from "../play/shield.js";
import { drawMeld, tileButton } from "./melds.js";

// `root` holds the photo, and a card for each kind of doubt. `place` is from place.js.
export function drawDoubt(root, place) {
  const part = (selector) => root.querySelector(selector);
  const { layout } = place;
  const { kind, about } = place.doubt() ?? {};
  for (const card of root.querySelectorAll(".doubt")) card.hidden = card.dataset.doubt !== kind;

  const settle = (change) => () => {
    change();
    place.changed();
    // The next question's answers appear under the finger.
    shield();
  };

  if (kind === "tile") {
    magnify(part("canvas"), part("img"), about);
    const choice = (tile) => {
      const choose = settle(() => layout.put(tile, about));
      return tileButton(tile, choose);
    };
    const guesses = [about.tile, about.second].filter(Boolean);
    part("[data-guesses]").replaceChildren(...guesses.map(choice));
    part("[data-other]").onclick = () => place.pick(about);
  } else if (kind === "ends") {
    part("[data-meld]").replaceChildren(drawMeld(about, place));
    part("[data-ends-right]").onclick = settle(() => Object.assign(about, { sure: true }));
  } else if (kind === "missed") {
    part("[data-none-missed]").onclick = settle(() => Object.assign(layout, { complete: true }));
    part("[data-add-missed]").onclick = () => place.pick(null);
  }
}
