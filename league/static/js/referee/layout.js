// The tiles of a table or a rack, as the user taps and mends them. It knows no page and no rules.
//
// A meld is `{ tiles, outline, sure }`, and a tile `{ tile: "r7", sure, second, outline, atEdge }`.
// Only what came from a photo has an outline, and a meld loses its own when its tiles change.
import { gapBetween, locate, placed, tilesAtEdge } from "./geometry.js";

export class Layout {
  // The tile that the next key replaces.
  picked = null;
  // The meld that the next key adds to. With none, that key begins a new meld.
  open = null;

  // A photo is `complete` unless the reader may have missed a tile in it.
  constructor(melds = [], complete = true) {
    Object.assign(this, { melds, complete });
  }

  // `atEdge` has the indexes of the melds that may go on outside a photo that is gone.
  static ofTiles(melds, atEdge = []) {
    const asMeld = (tiles, index) => ({
      tiles: tiles.map((tile) => ({ tile, sure: true, atEdge: atEdge.includes(index) })),
    });
    return new Layout(melds.map(asMeld));
  }

  // `height` is the photo's, as a share of its width.
  static ofReading({ melds, loose, complete }, { height, asRack }) {
    const all = [...melds, ...loose.map((entry) => ({ tiles: [entry] }))];
    const entries = all.flatMap(({ tiles }) => tiles);
    for (const entry of entries) locate(entry, height);
    for (const entry of all.flatMap(({ tiles }) => tilesAtEdge(tiles, height))) entry.atEdge = true;
    return new Layout(asRack ? [{ tiles: entries }] : all, complete);
  }

  get text() {
    return this.melds.map(({ tiles }) => tiles.map(({ tile }) => tile).join(" ")).join(" / ");
  }

  get tiles() {
    return this.melds.flatMap(({ tiles }) => tiles);
  }

  // The indexes of the melds that may go on outside the photo.
  get atEdge() {
    return [...this.melds.keys()].filter((at) => this.melds[at].tiles.some((one) => one.atEdge));
  }

  // What the user should look at, in the order in which it is asked.
  get doubts() {
    const ofKind = (kind, all) =>
      all.filter(({ sure }) => sure === false).map((about) => ({ kind, about }));
    const missed = this.complete ? [] : [{ kind: "missed" }];
    return [...ofKind("tile", this.tiles), ...ofKind("ends", this.melds), ...missed];
  }

  meldOf(entry) {
    return this.melds.find(({ tiles }) => tiles.includes(entry));
  }

  put(tile, entry = this.picked) {
    this.picked = null;
    if (entry) {
      Object.assign(entry, { tile, sure: true });
      return;
    }
    if (!this.open) {
      this.open = { tiles: [] };
      this.melds.push(this.open);
    }
    this.setTiles(this.open, [...this.open.tiles, { tile, sure: true }]);
    this.complete = true;
  }

  // Removes the picked tile, or else the last one of the open meld or of the table.
  remove() {
    const entry = this.picked ?? (this.open ?? this).tiles.at(-1);
    if (!entry) return;
    const meld = this.meldOf(entry);
    if (!this.picked) this.open = meld;
    this.picked = null;
    const others = meld.tiles.filter((other) => other !== entry);
    this.setTiles(meld, others);
  }

  // The next key begins a new meld.
  next() {
    this.open = null;
  }

  // Opens a meld for more tiles, and moves the picked tile to its end.
  addTo(meld) {
    const entry = this.picked;
    if (entry) {
      const others = meld.tiles.filter((other) => other !== entry);
      if (this.meldOf(entry) !== meld) this.remove();
      this.setTiles(meld, [...others, entry]);
    }
    this.picked = null;
    this.open = meld;
  }

  split(index, cut) {
    const meld = this.melds[index];
    this.melds.splice(index + 1, 0, { tiles: meld.tiles.slice(cut) });
    this.setTiles(meld, meld.tiles.slice(0, cut));
  }

  join(index, otherIndex) {
    const [meld, other] = [this.melds[index], this.melds[otherIndex]];
    this.setTiles(meld, [...meld.tiles, ...other.tiles]);
    this.setTiles(other, []);
  }

  swap(index, at, tile) {
    this.put(tile, this.melds[index].tiles[at]);
  }

  // The user says that no tile lies outside the photo.
  endAtEdge() {
    for (const entry of this.tiles) entry.atEdge = false;
  }

  // The meld that may be this one's other half: what lies at its end, or was tapped in after it.
  follower(meld) {
    const [tiles, next] = [placed(meld.tiles), this.melds[this.melds.indexOf(meld) + 1]];
    if (!tiles.length) return next;
    const gap = (other) => gapBetween(tiles, placed(other.tiles));
    const [nearest] = this.melds
      .filter((other) => other !== meld && placed(other.tiles).length && gap(other) < Infinity)
      .sort((one, other) => gap(one) - gap(other));
    return nearest ?? (next && !placed(next.tiles).length ? next : undefined);
  }

  // No join is of use if the photo shows its two melds apart. Tapped tiles could lie anywhere.
  allows(step) {
    const [kind, ...indexes] = step.split(" ");
    if (kind !== "join") return true;
    const [tiles, others] = indexes.map((index) => placed(this.melds[index]?.tiles ?? []));
    if (!tiles.length || !others.length) return true;
    return Math.min(gapBetween(tiles, others), gapBetween(others, tiles)) < Infinity;
  }

  // Takes a step that the server has proposed, such as "join 0 2" or "swap 1 2 r6".
  takeStep(step) {
    const [kind, first, second, tile] = step.split(" ");
    this[kind](Number(first), Number(second), tile);
  }

  setTiles(meld, tiles) {
    Object.assign(meld, { tiles, outline: null, sure: true });
    this.melds = this.melds.filter((one) => one.tiles.length);
    if (!this.melds.includes(this.open)) this.open = null;
  }
}
