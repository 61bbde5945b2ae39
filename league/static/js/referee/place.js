// The table or the rack on the page: its tiles as buttons, its photo, and its text field.
import { Layout } from "./layout.js";
import { drawMeld, sign } from "./melds.js";
import { setUpPhoto } from "./photo.js";

// `page` has what both places share: the form, the keys and the answer. See referee.js.
export function setUpPlace(root, page) {
  const { form } = page;
  const part = (selector) => root.querySelector(selector);
  const name = root.dataset.place;
  const field = form.elements[name];
  // The text that the layout stands for, and the server's latest word on any text.
  let drawnText = "";
  let verdict = null;
  const place = { layout: new Layout(), isRack: name === "rack" };

  // A tick, a cross or a question mark, once the server has judged these very tiles.
  place.sign = (meld) => {
    const isBeingLaid = meld === place.layout.open && meld.tiles.length < 3;
    if (place.isRack || isBeingLaid || verdict?.text !== drawnText) return null;
    const index = place.layout.melds.indexOf(meld);
    if (verdict.cut_off.includes(index)) return sign("cut");
    return sign(verdict.faults.includes(index) ? "bad" : "good");
  };

  // A wreck is taken apart anyway, so it matters little where its melds end.
  place.doubt = () =>
    place.layout.doubts.find(({ kind }) => kind !== "ends" || form.question.value !== "back");

  place.draw = () => {
    const { melds } = place.layout;
    part(".laid").replaceChildren(...melds.map((meld) => drawMeld(meld, place)));
    for (const piece of root.querySelectorAll(".laid, [data-do=clear], [data-with-tiles]")) {
      piece.hidden = !melds.length;
    }
    root.classList.toggle("filled", melds.length > 0);
    photo?.draw();
  };

  place.changed = () => {
    drawnText = place.layout.text;
    field.value = drawnText;
    if (!place.isRack) form.edge.value = place.layout.atEdge.join(" ");
    place.draw();
    page.ask();
  };

  // Takes the server's word on the field's text. Text that was typed replaces the layout.
  place.hear = (understood) => {
    verdict = understood;
    if (understood?.text === field.value && field.value !== drawnText) {
      drawnText = field.value;
      place.layout = Layout.ofTiles(understood.melds, understood.cut_off);
      photo?.forget();
    }
    place.draw();
  };

  place.pick = (entry) => page.openKeys(place, entry);

  place.edit = (change) => page.edit(place, change);

  function startAfresh(layout) {
    page.closeKeys();
    page.forgetAnswer();
    place.layout = layout;
    place.changed();
    page.showAnswer();
  }

  const seen = form.querySelector(`.for-${name} > .seen`);
  const photo =
    seen &&
    setUpPhoto(seen, place, {
      query: page.rulesQuery,
      onReading: (reading, height) =>
        startAfresh(Layout.ofReading(reading, { height, asRack: place.isRack })),
    });
  for (const button of root.querySelectorAll("[data-from]")) {
    button.onclick = () => photo.choose(button.dataset.from);
  }
  part("[data-do=add]").onclick = () => page.openKeys(place, null);
  part("[data-do=clear]").onclick = () => {
    photo?.forget();
    startAfresh(new Layout());
  };
  place.root = root;
  return place;
}
