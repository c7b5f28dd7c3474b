// Draws a snapshot's board. The host says which controls play a move, so there are no rules here.

const SVG = "http://www.w3.org/2000/svg";
const GRAVITY = 62; // In cells for each second squared, as in the window.
const FALLING = "cubic-bezier(0.33, 0, 0.67, 0.33)";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const range = (length) => [...Array(length).keys()];
const cellOf = (place) => place.split(",").map(Number);
const letter = (column) => String.fromCharCode(65 + column);

export function element(tag, className, properties = {}) {
  return Object.assign(document.createElement(tag), { className }, properties);
}

export async function animate(target, frames, duration, timing = {}) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  await target.animate(frames, { duration, fill: "backwards", ...timing }).finished.catch(() => {});
}

export class Board {
  // The point that a first tap chose, until a second confirms it.
  aim = null;

  constructor(root, words, { play, tell, aimed }) {
    Object.assign(this, { root, words, play, tell, aimed });
    root.onpointerdown = ({ pointerType }) => (this.isTouch = pointerType !== "mouse");
    root.onkeydown = (event) => this.onKey(event);
  }

  // `isNext` says that it is one move on from the board that is shown.
  show({ board, moves, colour, game, ply }, isNext) {
    const shape = [board.width, board.height, board.gravity, board.pops].join();
    Object.assign(this, { board, moves, colour });
    if (shape !== this.shape) this.build(shape);
    if (`${game} ${ply}` !== this.moment || !moves[this.aim?.target]) this.setAim(null);
    this.moment = `${game} ${ply}`;
    if (isNext && board.popped) this.slideDown(cellOf(board.last)[0]);
    this.showPieces(isNext);
    this.showLines();
    for (const [target, control] of this.controls) {
      control.setAttribute("aria-label", this.label(target));
      control.setAttribute("aria-disabled", !moves[target]);
      control.classList.toggle("forbidden", target in board.forbidden);
    }
  }

  build(shape) {
    const { width, height, gravity, pops } = this.board;
    Object.assign(this, { shape, pieces: new Map(), controls: new Map() });
    this.root.className = gravity ? `upright ${pops ? "pops" : ""}` : "wooden";
    this.root.style.setProperty("--width", width);
    this.root.style.setProperty("--height", height);
    this.layer = element("div", "pieces");
    this.ghost = element("i", "", { hidden: true });
    this.lines = this.drawing("lines");
    const face = gravity ? element("div", "face") : this.grid();
    this.root.replaceChildren(face, this.layer, this.ghost, this.lines);
    for (const row of gravity ? [0] : range(height).reverse()) {
      for (const column of range(width)) {
        this.addControl(gravity ? `drop ${column}` : `${column},${row}`, column, row);
      }
    }
    if (pops) range(width).forEach((column) => this.addControl(`pop ${column}`, column, -1));
    this.controlAt(width >> 1, gravity ? 0 : height >> 1).tabIndex = 0;
  }

  // A picture over the board, in which a cell's centre is at (column, -row).
  drawing(kind) {
    const { width, height } = this.board, svg = document.createElementNS(SVG, "svg");
    svg.setAttribute("viewBox", `-0.5 ${0.5 - height} ${width} ${height}`);
    svg.setAttribute("class", kind);
    svg.setAttribute("aria-hidden", true);
    return svg;
  }

  grid() {
    const size = this.board.width, last = size - 1, svg = this.drawing("grid");
    add(svg, "path", { d: range(size).map((at) => `M${at} 0V${-last}M0 ${-at}H${last}`).join("") });
    for (const at of range(size)) {
      add(svg, "text", { x: at, y: 0.68 }).textContent = letter(at);
      add(svg, "text", { x: -0.66, y: -at }).textContent = at + 1;
    }
    const near = size >= 12 ? 3 : 2, middle = size % 2 ? [last / 2] : [];
    const marked = [near, last - near, ...(size >= 17 ? middle : [])];
    const stars = marked.flatMap((x) => marked.map((y) => [x, y])).concat(middle.map((at) => [at, at]));
    for (const [x, y] of stars) add(svg, "circle", { cx: x, cy: -y, r: 0.11 });
    return svg;
  }

  addControl(target, column, row) {
    const control = element("button", target.match(/^[a-z]+/)?.[0] ?? "point", { tabIndex: -1 });
    Object.assign(control, {
      cell: [column, row],
      // A screen reader's click comes with no pointer, and needs no second one.
      onclick: ({ detail }) => this.press(target, detail > 0 && this.isTouch),
      onpointerenter: ({ pointerType }) => pointerType === "mouse" && this.preview(target),
      onpointerleave: () => this.preview(this.aim?.target),
      onfocus: () => {
        for (const each of this.controls.values()) each.tabIndex = each === control ? 0 : -1;
      },
    });
    control.dataset.target = target;
    this.controls.set(target, put(control, [column, row]));
    this.root.append(control);
  }

  controlAt(column, row) {
    return [...this.controls.values()].find(({ cell }) => cell[0] === column && cell[1] === row);
  }

  label(target) {
    const { pieces, colours, height, forbidden } = this.board, { words } = this;
    const [column, row] = this.controls.get(target).cell;
    if (!this.board.gravity) {
      return forbidden[target] ?? `${letter(column)}${row + 1}: ${colours[pieces[target]] ?? words.empty}`;
    }
    if (row < 0) return words.pop.replace("{n}", column + 1);
    const discs = range(height).map((at) => colours[pieces[`${column},${at}`]]).filter(Boolean);
    return `${words.column.replace("{n}", column + 1)}: ${discs.join(", ") || words.empty}`;
  }

  onKey(event) {
    const [across, up] = ARROWS[event.key] ?? [], [column, row] = event.target.cell;
    const next = this.controlAt(column + across, row + up);
    if (event.key in ARROWS || event.repeat) event.preventDefault();
    if (!next) return;
    next.focus();
    this.preview(next.dataset.target);
  }

  press(target, byTouch) {
    const [step] = this.moves[target] ?? [];
    if (step === undefined) {
      if (target in this.board.forbidden) this.tell(this.board.forbidden[target]);
      this.setAim(null);
    } else if (byTouch && !this.board.gravity && this.aim?.target !== target) {
      const [column, row] = cellOf(target);
      const label = this.words.place.replace("{point}", `${letter(column)}${row + 1}`);
      this.setAim({ target, step, label });
    } else {
      // The second half of a double tap then finds nothing to play.
      this.moves = {};
      this.play(step);
    }
  }

  setAim(aim) {
    this.aim = aim;
    this.preview(aim?.target);
    this.aimed();
  }

  preview(target) {
    const [, place] = this.moves[target] ?? [];
    this.ghost.hidden = !place || target.startsWith("pop");
    this.ghost.className = `piece ghost ${this.colour} ${this.aim ? "aimed" : ""}`;
    if (place) put(this.ghost, cellOf(place));
  }

  slideDown(column) {
    for (const row of range(this.board.height)) {
      const piece = this.pieces.get(`${column},${row}`);
      if (!piece) break;
      this.pieces.delete(`${column},${row}`);
      if (row) this.pieces.set(`${column},${row - 1}`, piece);
      put(piece, [column, row - 1]);
      const frames = { translate: ["0 -100%", "0 0"], opacity: [1, row ? 1 : 0] };
      animate(piece, frames, 260, { easing: FALLING }).then(() => row || piece.remove());
    }
  }

  showPieces(isNext) {
    const { pieces, last, popped } = this.board;
    for (const [place, piece] of this.pieces) {
      if (piece.colour === pieces[place]) continue;
      piece.remove();
      this.pieces.delete(place);
    }
    for (const [place, colour] of Object.entries(pieces)) {
      if (!this.pieces.has(place)) {
        const piece = put(element("i", `piece ${colour}`, { colour }), cellOf(place));
        this.pieces.set(place, this.layer.appendChild(piece));
        if (isNext) this.bringIn(piece, cellOf(place)[1]);
      }
      this.pieces.get(place).classList.toggle("last", place === last && !popped);
    }
  }

  bringIn(piece, row) {
    if (!this.board.gravity) return animate(piece, { scale: [1.5, 1], opacity: [0, 1] }, 160);
    const cells = this.board.height - row;
    const frames = [
      { translate: `0 ${-100 * cells}%`, easing: FALLING },
      { translate: "0 0", offset: 0.72, easing: "ease-out" },
      { translate: `0 ${-4 * cells}%`, offset: 0.86, easing: "ease-in" },
      { translate: "0 0" },
    ];
    animate(piece, frames, (1000 * Math.sqrt((2 * cells) / GRAVITY)) / 0.72);
  }

  showLines() {
    const paths = this.board.lines.map(([from, to]) => `M${from[0]} ${-from[1]}L${to[0]} ${-to[1]}`);
    for (const drawn of [...this.lines.children]) {
      if (!paths.includes(drawn.getAttribute("d"))) drawn.remove();
    }
    for (const d of paths) {
      if (this.lines.querySelector(`[d="${d}"]`)) continue;
      animate(add(this.lines, "path", { d }), { opacity: [0, 1] }, 300, { delay: 400 });
    }
  }
}

function put(target, [column, row]) {
  target.style.setProperty("--column", column);
  target.style.setProperty("--row", row);
  return target;
}

function add(svg, tag, attributes) {
  const shape = svg.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return shape;
}
