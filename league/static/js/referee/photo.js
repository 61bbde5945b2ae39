// A photo of a table or a rack: sending it, and outlining its melds.
import { watchTouches } from "../photos/marks.js";
import { load, send, shrink } from "../photos/sending.js";
import { whyNoAnswer } from "../web/words.js";
import { drawDoubt } from "./doubts.js";
import { placed } from "./geometry.js";

function polygon(points, className) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", "polygon");
  shape.setAttribute("points", points.join(" "));
  shape.setAttribute("class", className);
  return shape;
}

// `place` is the table or the rack, from place.js. `query` names the rules to read under.
export function setUpPhoto(root, place, { query, onReading }) {
  const part = (selector) => root.querySelector(selector);
  const [snapshot, image, signs] = [".snapshot", "img", ".signs"].map(part);
  const { url, token, mostBytes, mostPixels } = root.dataset;
  // The photo in hand. An answer about an earlier one is dropped.
  let latest = null;

  function say(what) {
    for (const line of root.querySelectorAll("[data-say]")) line.hidden = line.dataset.say !== what;
    if (what) part("[role=status]").scrollIntoView({ block: "center" });
  }

  async function take(source) {
    const [file] = source.files;
    if (!file) return;
    const photo = { picture: file, unseen: true };
    latest = photo;
    source.value = "";
    if (file.size > mostBytes) return say("large");
    say("reading");
    const full = await load(file);
    if (full?.width * full?.height > mostPixels) return say("large");
    const small = full && (await shrink(full));
    if (small) Object.assign(photo, { picture: small, unseen: false });
    if (photo === latest) await read(photo);
  }

  // The tiles on the page stay until a photo has given others.
  async function read(photo) {
    say("reading");
    const address = `${url}?${query()}${photo.unseen ? "&unseen" : ""}`;
    const reading = await send(address, token, photo.picture);
    if (photo !== latest) return;
    part("[data-say=refusal]").textContent = reading.refusal ?? "";
    part("[data-why]").textContent =
      reading.setback === "offline" ? whyNoAnswer() : reading.refusal;
    if (reading.setback) return say("setback");
    if (!reading.text) return say(reading.refusal ? "refusal" : (reading.fault ?? "empty"));
    URL.revokeObjectURL(image.src);
    image.src = reading.picture ?? URL.createObjectURL(photo.picture);
    snapshot.hidden = false;
    await image.decode().catch(() => {});
    say("");
    onReading(reading, image.naturalHeight / image.naturalWidth);
  }

  function drawOutlines() {
    const { layout } = place;
    const [shapes, labels] = [[], []];
    for (const meld of layout.melds) {
      const seen = placed(meld.tiles);
      if (!seen.length) continue;
      const sign = place.sign(meld);
      const outlines = meld.outline ? [meld.outline] : seen.map(({ outline }) => outline);
      const look = meld.sure === false ? "asked" : (sign?.classList[1] ?? "");
      shapes.push(...outlines.map((points) => polygon(points, look)));
      sign?.style.setProperty("--x", seen[0].outline[0][0]);
      sign?.style.setProperty("--y", seen[0].outline[0][1]);
      labels.push(sign ?? "");
    }
    const asked = layout.picked ?? layout.tiles.find(({ sure }) => !sure);
    if (asked?.outline) shapes.push(polygon(asked.outline, "asked"));
    part("svg").replaceChildren(...shapes);
    signs.replaceChildren(...labels);
  }

  for (const source of root.querySelectorAll("[data-source]")) {
    source.addEventListener("change", (event) => {
      // It is no change of the question yet.
      event.stopPropagation();
      take(source);
    });
  }
  part("[data-resend]").onclick = () => read(latest);
  watchTouches(signs, { tiles: () => place.layout.tiles, onTap: place.pick, onSwipe() {} });

  return {
    choose: (from) => part(`[data-source=${from}]`).click(),
    draw() {
      drawOutlines();
      drawDoubt(root, place);
    },
    forget() {
      latest = null;
      snapshot.hidden = true;
      say("");
    },
  };
}
