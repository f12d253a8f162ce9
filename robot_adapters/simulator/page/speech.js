// The speech that has been ordered, on the session's clock.

const CLOSED = [0, 0, 0];
const CLOCK_SAMPLES = 20;

export class Speech {
  #pieces = [];
  #offsets = [];
  offset = 0;

  // A message can only arrive late, so the largest recent difference between the clocks is the truest.
  setClock(sessionNow) {
    this.#offsets = [...this.#offsets.slice(1 - CLOCK_SAMPLES), sessionNow - performance.now() / 1000];
    this.offset = Math.max(...this.#offsets);
  }

  add(piece) {
    this.current(performance.now() / 1000);
    this.#pieces.push({ ...piece, end: piece.start + piece.frames.length / piece.rate });
  }

  stop(at = -Infinity) {
    for (const piece of this.#pieces) piece.end = Math.min(piece.end, at);
  }

  get pending() {
    return this.#pieces.length > 0;
  }

  current(pageTime) {
    const now = pageTime + this.offset;
    this.#pieces = this.#pieces.filter((piece) => piece.end > Math.max(now, piece.start));
    const piece = this.#pieces.findLast(({ start }) => start <= now);
    return { piece, mouth: piece?.frames[Math.floor((now - piece.start) * piece.rate)] ?? CLOSED };
  }
}
