/* exported Camera */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** Pans and zooms the drawing. */
class Camera {
  constructor() {
    this.viewport = byId("viewport");
    this.x = 0;
    this.y = 0;
    this.scale = 1;
    this.viewport.addEventListener("pointermove", (event) => {
      if (event.buttons !== 1 || (event.movementX === 0 && event.movementY === 0)) return;
      // A press on a card that slips a pixel is still a click.
      if (Math.hypot(event.movementX, event.movementY) > 2) this.viewport.setPointerCapture(event.pointerId);
      this.moveTo(this.x + event.movementX, this.y + event.movementY);
    });
    this.viewport.addEventListener("wheel", (event) => {
      event.preventDefault();
      const { left, top } = this.viewport.getBoundingClientRect();
      this.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 400), event.clientX - left, event.clientY - top);
    }, { passive: false });
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    this.x = x;
    this.y = y;
    byId("world").style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${this.scale})`;
  }

  /**
   * Zooms about a point of the viewport.
   * @param {number} factor
   */
  zoom(factor, x = this.viewport.clientWidth / 2, y = this.viewport.clientHeight / 2) {
    const ratio = clamp(this.scale * factor, 0.005, 3) / this.scale;
    this.scale *= ratio;
    this.moveTo(x - (x - this.x) * ratio, y - (y - this.y) * ratio);
  }

  /**
   * Centres a box, as large as fits, but no smaller than the scale `least`.
   * @param {Box} box
   */
  fit(box, least = 0) {
    const { clientWidth: width, clientHeight: height } = this.viewport;
    this.scale = clamp(Math.min((width - 60) / box.width, (height - 100) / box.height), Math.max(least, 0.005), 1.25);
    this.moveTo(width / 2 - (box.x + box.width / 2) * this.scale, height / 2 - (box.y + box.height / 2) * this.scale);
  }

  /**
   * Pans, if need be, so that a box is in view.
   * @param {Box} box
   */
  reveal(box) {
    const { clientWidth: width, clientHeight: height } = this.viewport;
    const left = -box.x * this.scale;
    const top = -box.y * this.scale;
    const bottom = height - (box.y + box.height) * this.scale;
    const right = width - (box.x + box.width) * this.scale;
    this.moveTo(clamp(this.x, left + 24, right - 24), this.y >= top && this.y <= bottom ? this.y : (top + bottom) / 2);
  }
}
