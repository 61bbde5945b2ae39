// Where tiles lie in a photo. A point is `[across, down]`, both as shares of the photo's width.

// In tile widths: how near to a meld's next spot another meld must begin, to be its other half.
const JOINING_REACH = 1.35;
// In tile widths: a tile whose middle is nearer than this to the photo's edge may go unread.
const BLIND_MARGIN = 0.7;

const plus = (one, other, times = 1) => one.map((value, axis) => value + times * other[axis]);
const distance = (one, other) => Math.hypot(...plus(one, other, -1));
const midway = (one, other) => plus(one, plus(other, one, -1), 0.5);

// Tiles that were tapped in have no place in the photo.
export const placed = (tiles) => tiles.filter(({ outline }) => outline);

// Adds to a tile its `middle`, and `step`, which leads to the tile on its right. The rack's scripts
// know a tile by `x`, `y` and `size`. `height` is the photo's, as a share of its width.
export function locate(entry, height) {
  const [topLeft, topRight, footRight, footLeft] = entry.outline.map(([x, y]) => [x, y * height]);
  const [left, right] = [midway(topLeft, footLeft), midway(topRight, footRight)];
  const [middle, step] = [midway(left, right), plus(right, left, -1)];
  const size = Math.hypot(...step);
  Object.assign(entry, { middle, step, size, x: middle[0], y: middle[1] / height });
}

// The two ends of a row of tiles, each with the `spot` at which one more tile would lie.
function endsOf(tiles) {
  const end = (entry, inner, side) => {
    // A tile may be upside down, so its neighbour shows the way if it has one.
    const step = inner ? plus(entry.middle, inner.middle, -1) : plus([0, 0], entry.step, side);
    return { entry, spot: plus(entry.middle, step) };
  };
  return [end(tiles[0], tiles[1], -1), end(tiles.at(-1), tiles.at(-2), 1)];
}

// The end tiles of a row, beyond which the photo could not show another.
export function tilesAtEdge(tiles, height) {
  const isBlind = ({ entry, spot: [x, y] }) =>
    Math.min(x, y, 1 - x, height - y) < BLIND_MARGIN * entry.size;
  return endsOf(tiles)
    .filter(isBlind)
    .map(({ entry }) => entry);
}

// How far `others` are from carrying on where `tiles` end, or Infinity if they lie apart.
export function gapBetween(tiles, others) {
  const [[, last], [first]] = [endsOf(tiles), endsOf(others)];
  const gap = Math.min(
    distance(last.spot, first.entry.middle),
    distance(first.spot, last.entry.middle),
  );
  return gap < JOINING_REACH * last.entry.size ? gap : Infinity;
}
