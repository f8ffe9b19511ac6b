// Replaying growth or pruning. A step only marks the sheet, so it needs no server.

const PACE = 1400; // milliseconds a step, when playing
const REMOTE = ["PageUp", "PageDown"]; // what a presenter's remote sends
const TAKES_KEYS =
  "input:not([type=checkbox], [type=radio]), textarea, select, canvas, [contenteditable], [role=slider], [role=option], [role^=menuitem], [role=combobox]";
const TAKES_ARROWS = "[type=radio], [role=radio], [role=tab]";
const TAKES_SPACE = `button, summary, [type=checkbox], ${TAKES_ARROWS}`;

let clicked = false; // the focus was last moved by the pointer, and not by Tab

class Replay {
  constructor(viewer, { words, count, start, first = 1, last = count }) {
    Object.assign(this, { viewer, words, count, first, last, hint: words.replayKeys });
    this.state = { step: clamp(start?.step ?? first, first, last) };
    this.moves = {
      first: () => this.go(first),
      back: () => this.go(this.state.step - 1),
      play: () => (this.timer ? this.pause() : this.play()),
      next: () => this.go(this.state.step + 1),
      last: () => this.go(last),
    };
    this.buttons = Object.fromEntries(
      Object.entries(this.moves).map(([action, move]) => [
        action,
        button(action, words, move, action === "play" ? words.play : undefined),
      ]),
    );
    this.slider = html("input", {
      type: "range",
      min: first,
      max: last,
      "aria-label": words.step,
      oninput: () => this.go(this.slider.valueAsNumber),
    });
    this.readout = html("span", { class: "readout" });
    this.readout.style.minWidth = `${this.caption(count).length - 1}ch`;
    this.controls = [
      html("div", { class: "buttons" }, Object.values(this.buttons)),
      this.slider,
      this.readout,
    ];
    this.listening = new AbortController();
    const early = { capture: true, signal: this.listening.signal };
    document.addEventListener("keydown", (event) => this.pageKey(event), early);
    document.addEventListener("pointerdown", () => (clicked = true), early);
  }

  sheet(scene) {
    const nodeOn = (sheet) => sheet.active[this.state.step - sheet.first];
    const sheet = scene.sheets.find((sheet) => nodeOn(sheet) !== undefined);
    if (sheet) this.node = nodeOn(sheet);
    return sheet;
  }

  /** A tree that fits stays still as it grows. So does any that is pruned, and none turns midway. */
  plan(sheet, forms) {
    const growing = this.viewer.scene.mode === "growth";
    const open = sheet.splits();
    const { fits } = this.viewer.camera;
    this.form = forms[0];
    this.still = wholeView(sheet, forms, open, fits) ?? (growing ? undefined : { form: this.form, open });
    if (this.still) return;
    const deepest = sheet.items.reduce((a, b) => (b.level > a.level ? b : a));
    this.form = foldedView(sheet, forms.slice(0, 2), sheet.above(deepest.id), open, fits).form;
  }

  /** A tree too large for the frame grows with its finished branches folded. */
  view(sheet) {
    if (this.still) return this.still;
    const grown = this.openIn(sheet);
    const needed = [this.node, ...sheet.above(this.node)].filter((id) => grown.has(id));
    return foldedView(sheet, [this.form], needed, grown, this.viewer.camera.fits);
  }

  openIn(sheet) {
    return sheet.splits((item) => this.viewer.scene.mode !== "growth" || !this.isPending(item));
  }

  drawn() {}

  active(picture) {
    return picture.byId.get(this.node);
  }

  /** What is best seen with a node: where it comes from and where it leads. */
  context(item) {
    return [item.up ?? item, item, ...item.children];
  }

  /** Only growth glides. Pruning jumps about a whole tree, where a glide would start too slowly. */
  moved() {
    this.viewer.follow(this.viewer.scene.mode === "growth");
  }

  statesOf(item) {
    const own = this.viewer.scene.mode === "growth" ? this.growing(item) : this.pruning(item);
    const folded = item.kind === "split" && !item.children.length && !own.pending && !own.pruned;
    return { ...own, folded, active: item.id === this.node };
  }

  growing(item) {
    return { hidden: item.up?.is.hidden || item.up?.is.pending, pending: this.isPending(item) };
  }

  isPending(item) {
    const { hideAnswer, revealed } = this.viewer.scene;
    const withheld = item.id === this.node && hideAnswer && !revealed.includes(item.id);
    return item.kind !== "sign" && (item.at > this.state.step || withheld);
  }

  pruning(item) {
    const { step } = this.state;
    const removedAt = item.bar
      ? item.removedAt
      : Math.min(item.up?.leafAt ?? Infinity, item.up?.removedAt ?? Infinity);
    const gone = (removedAt ?? Infinity) < step;
    // Pre-pruning judges a split with its branches as leaves, before anything grows below them.
    const { topDown } = this.viewer.scene;
    const ungrown = topDown && item.kind === "split" && Boolean(item.at > step || removedAt);
    return {
      ungrown,
      hidden: item.up?.is.hidden || item.up?.is.ungrown,
      cut: gone || removedAt === step,
      questioned: (item.up?.id === this.node || item.up?.is.questioned) && !gone,
      pruned: ungrown || (item.leafAt ?? Infinity) <= step,
    };
  }

  caption(step) {
    return this.words.stepOf
      .replace("{step}", step.toLocaleString("en"))
      .replace("{count}", this.count.toLocaleString("en"));
  }

  describe() {
    const { step } = this.state;
    this.viewer.root.dataset.step = this.slider.value = step;
    for (const action of ["first", "back"]) this.buttons[action].ariaDisabled = step === this.first;
    for (const action of ["next", "last"]) this.buttons[action].ariaDisabled = step === this.last;
    return (this.readout.textContent = this.slider.ariaValueText = this.caption(step));
  }

  go(step, playing = false) {
    if (!playing || step >= this.last) this.pause();
    if (step < this.first || step > this.last || step === this.state.step) return;
    this.state.step = step;
    this.viewer.changed();
  }

  play() {
    this.go(this.state.step === this.last ? this.first : this.state.step + 1);
    if (this.state.step === this.last) return;
    this.timer = setInterval(() => this.go(this.state.step + 1, true), PACE);
    this.label(this.words.pause);
  }

  pause() {
    if (this.timer) this.label(this.words.play);
    this.timer = clearInterval(this.timer);
  }

  label(word) {
    Object.assign(this.buttons.play, { textContent: word, title: word, ariaLabel: word });
  }

  click(item) {
    if (item.at) this.go(item.at);
  }

  key(name) {
    const { first, back, play, next, last } = this.moves;
    const remote = { PageUp: back, PageDown: next };
    return { Home: first, ArrowLeft: back, " ": play, ArrowRight: next, End: last, ...remote }[name];
  }

  /** The replay's keys work from anywhere on the page. */
  pageKey(event) {
    if (event.key === "Tab") clicked = false;
    const [target] = event.composedPath();
    const move = this.key(event.key);
    const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (!move || modified || event.isComposing || !this.viewer.root.checkVisibility()) return;
    if (this.keeps(target, event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    move();
  }

  /** A box or a slider keeps its keys; a button, tab or radio only if it was reached by Tab. */
  keeps(control, key) {
    if (REMOTE.includes(key) || control === this.slider) return false;
    if (control.closest?.(TAKES_KEYS)) return true;
    return !clicked && Boolean(control.closest?.(key === " " ? TAKES_SPACE : TAKES_ARROWS));
  }

  close() {
    this.pause();
    this.listening.abort();
  }
}
