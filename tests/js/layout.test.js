import assert from "node:assert/strict";
import { test } from "node:test";
import { Layout } from "../../league/static/js/referee/layout.js";

function laid(text, picked) {
  const layout = Layout.ofTiles(text.split(" / ").map((meld) => meld.split(" ")));
  layout.picked = layout.tiles.find(({ tile }) => tile === picked) ?? null;
  return layout;
}

// Tiles a tenth of the photo wide, each given as [tile, across, down] or with a turn of -1 as well.
function photographed(...rows) {
  const corners = [-1, 1, 1, -1].map((right, at) => [right * 0.05, at < 2 ? -0.07 : 0.07]);
  const seen = ([tile, x, y, turn = 1]) => ({
    tile,
    sure: true,
    outline: corners.map(([right, down]) => [x + turn * right, y + turn * down]),
  });
  const melds = rows.map((row) => ({ tiles: row.map(seen), sure: true }));
  return Layout.ofReading({ melds, loose: [], complete: true }, { height: 1 });
}
const row = (text, x, y) => text.split(" ").map((tile, at) => [tile, x + at / 10, y]);
const followers = (layout) => layout.melds.map((one) => layout.follower(one)?.tiles[0].tile);

test("taking back the only tile of a meld returns to the meld before", () => {
  const layout = laid("r4 r5 / k7");
  layout.remove();
  layout.remove();
  layout.put("r6");
  assert.equal(layout.text, "r4 r6");
});

test("a picked tile is replaced, removed or moved", () => {
  const after = (change) => {
    const layout = laid("r4 r5 r6 / k7", "r5");
    change(layout);
    return layout.text;
  };
  const changes = [
    (layout) => layout.put("J"),
    (layout) => layout.remove(),
    (layout) => layout.addTo(layout.melds[1]),
    (layout) => layout.addTo(layout.melds[0]),
  ];
  assert.deepEqual(changes.map(after), [
    "r4 J r6 / k7",
    "r4 r6 / k7",
    "r4 r6 / k7 r5",
    "r4 r6 r5 / k7",
  ]);
});

test("a proposed step splits, joins or swaps", () => {
  const after = (step) => {
    const layout = laid("r4 r5 r7 / k7");
    layout.takeStep(step);
    return layout.text;
  };
  assert.deepEqual(["split 0 2", "join 0 1", "swap 0 2 r6"].map(after), [
    "r4 r5 / r7 / k7",
    "r4 r5 r7 k7",
    "r4 r5 r6 / k7",
  ]);
});

test("a meld can be joined to what lies at its end, but not to what lies below or far off", () => {
  const layout = photographed(
    row("r6", 0.47, 0.3),
    row("k1 k2", 0.2, 0.45),
    row("r4 r5", 0.2, 0.3),
  );
  assert.deepEqual(followers(layout), [undefined, undefined, "r6"]);
  assert.deepEqual([layout.allows("join 0 2"), layout.allows("join 1 2")], [true, false]);
});

test("a tile that lies upside down is joined on the side where it lies", () => {
  const layout = photographed(row("r4 r5", 0.4, 0.5), [["r3", 0.3, 0.5, -1]]);
  assert.equal(followers(layout)[1], "r4");
});

test("every split can be joined again, in a photo or among tapped tiles", () => {
  for (const layout of [laid("r4 r5 r6"), photographed(row("r4 r5 r6", 0.3, 0.5))]) {
    layout.addTo(layout.melds[0]);
    layout.put("r7");
    for (const cut of [1, 2, 3]) {
      layout.split(0, cut);
      layout.join(0, layout.melds.indexOf(layout.follower(layout.melds[0])));
      assert.equal(layout.text, "r4 r5 r6 r7");
    }
  }
});

test("a meld is at the edge if the photo has no room for its next tile", () => {
  const [left, right] = [row("r4 r5", 0.08, 0.3), row("k1 k2", 0.8, 0.5)];
  const layout = photographed(left, row("b1 b2", 0.2, 0.7), right, row("o1 o2", 0.4, 0.9));
  assert.deepEqual(layout.atEdge, [0, 2]);
  layout.split(2, 1);
  assert.deepEqual(layout.atEdge, [0, 3]);
  layout.endAtEdge();
  assert.deepEqual(layout.atEdge, []);
});

test("each doubt goes once the user has mended what it is about", () => {
  const layout = photographed(row("r4 r5 r6 r7", 0.3, 0.5));
  layout.tiles[0].sure = layout.melds[0].sure = layout.complete = false;
  const kinds = () => layout.doubts.map(({ kind }) => kind).join();
  assert.equal(kinds(), "tile,ends,missed");
  layout.put("b4", layout.tiles[0]);
  assert.equal(kinds(), "ends,missed");
  layout.split(0, 1);
  assert.equal(kinds(), "missed");
  layout.put("J");
  assert.equal(kinds(), "");
});

test("moving a meld's only tile leaves no empty meld", () => {
  const layout = laid("r4 r5 / r6", "r6");
  layout.addTo(layout.melds[0]);
  assert.equal(layout.text, "r4 r5 r6");
});

test("a photo's loose tiles are melds of their own, except on a rack", () => {
  const [meld, { tiles: loose }] = photographed(row("r4 r5", 0.2, 0.2), row("J", 0.5, 0.5)).melds;
  const text = (asRack) => Layout.ofReading({ melds: [meld], loose }, { height: 1, asRack }).text;
  assert.deepEqual([text(false), text(true)], ["r4 r5 / J", "r4 r5 J"]);
});
