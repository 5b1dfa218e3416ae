// Where everything lies on the table, and how the tilted table maps to the screen.

import { ASPECT } from "./cards.js";
import { byId } from "./dom.js";

export const TILT = 36; // degrees
const SIN = Math.sin((TILT * Math.PI) / 180);
const COS = Math.cos((TILT * Math.PI) / 180);

// Clockwise from the viewer. A trick's cards, in card widths and heights from the middle, and the
// degrees by which each leans toward its player:
const SPOTS = {
  3: [[0, 0.58, 0], [-0.72, -0.5, -16], [0.72, -0.5, 16]],
  4: [[0, 0.55, 0], [-1.1, 0, 0], [0, -0.55, 0], [1.1, 0, 0]],
  5: [[0, 0.74, 0], [-1.18, 0.3, 22], [-0.66, -0.66, -18], [0.66, -0.66, 18], [1.18, 0.3, -22]],
  6: [[0, 0.8, 0], [-1.2, 0.52, 30], [-1.2, -0.52, -30], [0, -0.8, 0], [1.2, -0.52, 30], [1.2, 0.52, -30]],
};
// The name plates, from -1 to 1 across and down the stage:
const UPRIGHT = {
  3: [[0, 1], [-0.78, -0.86], [0.78, -0.86]],
  4: [[0, 1], [-1, 0.15], [0, -1], [1, 0.15]],
  5: [[0, 1], [-1, 0.25], [-0.52, -0.96], [0.52, -0.96], [1, 0.25]],
  6: [[0, 1], [-1, 0.85], [-1, -0.75], [0, -1], [1, -0.75], [1, 0.85]],
};
const SIDEWAYS = {
  3: [[0, 1], [-0.88, -0.3], [0.88, -0.3]],
  4: [[0, 1], [-1, 0.15], [0, -1], [1, 0.15]],
  5: [[0, 1], [-1, 0.4], [-0.3, -1], [0.3, -1], [1, 0.4]],
  6: [[0, 1], [-1, 0.78], [-0.9, -0.2], [0, -1], [0.9, -0.2], [1, 0.78]],
};

export const middleOf = ({ left, top, width, height }) =>
  ({ x: left + width / 2, y: top + height / 2 });

export class Camera {
  /** With `docked`, the viewer's own plate is beside their hand instead of on the table. */
  constructor({ seats, you }, docked) {
    this.count = seats.length;
    this.bottom = you ?? 0;
    this.docked = docked && middleOf(byId("own-plate").getBoundingClientRect());
    this.sideways = innerWidth > innerHeight;
    this.stage = byId("stage").getBoundingClientRect();
    this.rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    // On a short stage the portraits shrink, so that the plates stay apart and the trick legible.
    this.tight = !this.sideways && this.stage.height < (this.count > 4 ? 17 : 13) * this.rem;
    const [width, height] = this.sideways ? [9, 3.3] : [5.1, this.tight ? 4.4 : 6];
    this.plate = { width: width * this.rem, height: height * this.rem };

    const { stage, plate } = this;
    const top = stage.top + plate.height;
    const bottom = stage.bottom - (docked ? 0 : 3.2 * this.rem);
    this.middle = { x: stage.left + stage.width / 2, y: (top + bottom) / 2 };
    this.distance = Math.max(innerHeight * 1.25, innerWidth * 0.9);
    const across = (stage.width - 2 * plate.width) / ({ 3: 2.6, 4: 3.25, 5: 3.75, 6: 3.9 }[this.count]);
    const down = (bottom - top) / (this.count > 4 ? 2.7 : 2.2) / ASPECT / COS;
    this.cardWidth = Math.max(24, Math.min(across, down, 5.5 * this.rem));
  }

  /** The point on the table that is seen at a point of the screen, and its magnification. */
  onTable(point) {
    const down = point.y - this.middle.y;
    const y = (down * this.distance) / (this.distance * COS + down * SIN);
    const zoom = this.distance / (this.distance - y * SIN);
    return { x: (point.x - this.middle.x) / zoom, y, zoom };
  }

  turnsFromViewer(seat) {
    return (seat - this.bottom + this.count) % this.count;
  }

  /** On the table. */
  spot(seat) {
    const [x, y, spin] = SPOTS[this.count][this.turnsFromViewer(seat)];
    return { x: x * this.cardWidth, y: y * this.cardWidth * ASPECT, spin };
  }

  /** On the screen. */
  plateAt(seat) {
    if (seat === this.bottom && this.docked) return this.docked;
    const { stage, plate } = this;
    const [x, y] = (this.sideways ? SIDEWAYS : UPRIGHT)[this.count][this.turnsFromViewer(seat)];
    const room = stage.height - (seat === this.bottom || this.docked || this.sideways || y < 0 ? 0 : 4 * this.rem);
    const height = seat === this.bottom ? 3.2 * this.rem : plate.height;
    return {
      x: this.middle.x + (x * (stage.width - plate.width)) / 2,
      y: middleOf(stage).y + (y * (room - height)) / 2,
    };
  }

  /** Size the table so that its rim runs under the plates, and tell the style sheet. */
  frame() {
    const { stage, middle, plate, rem } = this;
    const far = this.onTable({ x: 0, y: stage.top + plate.height * 0.3 }).y;
    const reach = this.docked ? innerHeight - 1.5 * rem : stage.bottom - 0.6 * rem;
    const near = this.onTable({ x: 0, y: reach }).y;
    const sizes = {
      "middle-x": middle.x,
      "middle-y": middle.y,
      distance: this.distance,
      "table-far": far,
      "table-length": near - far,
      "table-width": stage.width * (this.sideways ? 0.94 : this.docked ? 1.08 : 0.96),
      "trick-card": this.cardWidth,
    };
    const { style } = byId("game");
    for (const [name, size] of Object.entries(sizes)) style.setProperty(`--${name}`, `${size}px`);
    style.setProperty("--tilt", `${TILT}deg`);
  }
}
