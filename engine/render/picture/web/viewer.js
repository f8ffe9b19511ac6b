// The viewer: `new Viewer(element, onChange).show(scene)`. Scenes come from scenes.py.
// It holds what all uses share; a mode, Browse or Replay, says what each item looks like.

const QUIET = 120; // milliseconds: a burst of changes is reported at its start and at its end
const PANS = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] };

class Viewer {
  constructor(parent, onChange = () => {}) {
    this.onChange = onChange;
    this.choices = { form: null, spread: false }; // with no form chosen, the one that can be read
    this.drawing = svg("g");
    this.frame = html("div", { class: "world" }, svg("svg", { "aria-hidden": true }, this.drawing));
    this.stage = html(
      "div",
      { class: "stage", tabindex: 0, role: "application", onclick: (event) => this.click(event) },
      this.frame,
    );
    this.controls = html("div", { class: "controls" });
    this.legend = html("div", { class: "legend" });
    this.footer = html("div", { class: "footer" });
    this.status = html("div", { class: "spoken", role: "status" });
    this.outline = html("ul", { class: "spoken outline" });
    this.root = html(
      "div",
      { class: "viewer", onkeydown: (event) => this.key(event) },
      this.controls,
      this.stage,
      this.footer,
      this.status,
      this.outline,
    );
    parent.append(this.root);
    this.camera = new Camera(this.stage, this.drawing);
    this.resizing = new ResizeObserver(() => {
      this.camera.measure();
      if (!this.picture) return;
      this.planned = false;
      this.paint(false);
      this.follow(false);
    });
    this.resizing.observe(this.stage);
  }

  /** A scene with the last one's name continues it; any other starts from its own `start`. */
  show(scene) {
    const continues = this.scene && this.scene.name === scene.name;
    const translated = this.scene?.language !== scene.language;
    this.scene = scene;
    this.root.style.setProperty("--height", `${scene.height ?? 520}px`);
    this.root.style.setProperty("--accent", scene.accent);
    this.showLegend(scene.legend);
    if (!continues || translated)
      this.begin(continues ? { ...scene, start: this.state } : scene);
    this.paint();
  }

  /** It may change within a scene, as when shaky splits are marked. */
  showLegend(legend) {
    const written = JSON.stringify(legend);
    if (written === this.legendShown) return;
    this.legendShown = written;
    const swatch = (fill, opacity) =>
      svg(
        "svg",
        { viewBox: "0 0 1 1", "aria-hidden": true },
        svg("rect", { width: 1, height: 1, rx: 0.25, ...swatchPaint(fill, opacity, 0.12) }),
      );
    this.legend.replaceChildren(
      html("b", {}, legend.title),
      ...legend.keys.map(([fill, label, opacity]) =>
        html("span", {}, fill && swatch(fill, opacity), label),
      ),
    );
  }

  begin(scene) {
    const { words } = scene;
    this.mode?.close();
    this.choices = { ...(scene.start?.choices ?? this.choices) };
    this.mode = scene.mode === "browse" ? new Browse(this, scene) : new Replay(this, scene);
    this.picture = this.sheetKey = this.planned = undefined;
    this.camera.steered = false;
    // Pruning's leaps are cheapest on the frame. A glide there would need a layer of its own.
    this.camera.world.style.transform = "";
    this.camera.world = scene.mode === "pruning" ? this.frame : this.drawing;
    Object.assign(this.root.dataset, { mode: scene.mode, step: 0 });
    this.stage.ariaLabel = this.mode.hint;
    this.outline.ariaLabel = words.outline;
    this.outline.replaceChildren();
    this.status.replaceChildren();
    this.controls.replaceChildren(...this.mode.controls);
    this.footer.replaceChildren(
      this.legend,
      html(
        "div",
        { class: "buttons" },
        FORMS.slice(1).map((form) =>
          button(form, words, () => this.choose({ form: this.form === form ? FORMS[0] : form })),
        ),
        scene.hasRows && button("spread", words, () => this.choose({ spread: !this.choices.spread })),
        button("out", words, () => this.camera.zoom(1 / 1.3, true)),
        button("in", words, () => this.camera.zoom(1.3, true)),
        button("fit", words, () => this.fit()),
        ["svg", "png"].map((form) =>
          button(form, words, () => download(this, form), form.toUpperCase()),
        ),
      ),
    );
    this.camera.measure();
  }

  get state() {
    return { ...this.mode.state, choices: this.choices };
  }

  choose(choices) {
    this.choices = { ...this.choices, ...choices };
    this.planned = this.camera.steered = false;
    this.changed();
  }

  /** Make the frame so tall, if that is more than it has and no more than `tallest`. */
  stretch(height, tallest) {
    const bars = this.root.offsetHeight - this.stage.clientHeight;
    const least = height && height + bars <= tallest ? height + bars + 1 : 0;
    this.root.style.setProperty("--least", `${least}px`);
    this.camera.measure();
  }

  measuredIn(font, sheet) {
    const spreads = this.choices.spread ? this.scene.spreads : null;
    return new Sheet(sheet, { ...this.scene, spreads }, font);
  }

  paint(glide = true) {
    const sent = this.mode.sheet(this.scene);
    const caption = this.mode.describe();
    this.root.classList.toggle("waiting", !sent);
    if (!sent) return;
    const before = this.picture;
    this.draw((this.sent = sent));
    this.picture.mark((item) => this.mode.statesOf(item));
    const active = this.mode.active(this.picture);
    const count = this.picture.visible.length;
    if (this.picture !== before) this.follow(glide && Boolean(before));
    else if (active !== this.followed || count !== this.count) this.mode.moved(active);
    this.count = count;
    this.followed = active;
    clearTimeout(this.speaking);
    this.speaking = setTimeout(() => this.speak(caption, active), 500);
  }

  /** Measure, plan and draw, each only if what it depends on has changed. */
  draw(sent) {
    const spread = Boolean(this.choices.spread && this.scene.spreads);
    const sheetKey = `${sent.key} ${spread}`;
    if (sheetKey !== this.sheetKey) {
      this.sheet = this.measuredIn(getComputedStyle(this.root).fontFamily, sent);
      // More of a browsed tree comes with each unfolding, which must not fold the rest anew.
      if (this.scene.mode !== "browse" || spread !== this.spread) this.planned = false;
    }
    if (!this.planned) this.mode.plan(this.sheet, this.choices.form ? [this.choices.form] : FORMS);
    const view = this.mode.view(this.sheet);
    const viewKey = [sheetKey, view.form, this.camera.width, this.camera.height, ...view.open].join();
    if (!this.picture || viewKey !== this.viewKey) this.turnTo(view);
    Object.assign(this, { sheetKey, viewKey, spread, planned: true, form: view.form });
    for (const choice of this.footer.querySelectorAll("button")) {
      const { action } = choice.dataset;
      if (action === "spread") choice.ariaPressed = this.choices.spread;
      if (!FORMS.includes(action)) continue;
      choice.ariaPressed = action === view.form;
      // Homework is drawn upright, as in the books, and offers other forms only once it has turned.
      choice.hidden = this.scene.homework && view.form === FORMS[0] && !this.choices.form;
    }
  }

  /** For a download: folded only where the visitor has folded it, and turned only by them. */
  wholePicture(font) {
    const sheet = this.measuredIn(font, this.sent);
    const form = this.choices.form ?? FORMS[0];
    const items = sheet.place({ form, open: this.mode.openIn(sheet) }, FORKS[form][0]);
    const picture = new Picture(items, this.scene, form);
    picture.mark((item) => this.mode.statesOf(item));
    return picture;
  }

  /** Draw another view, with the active node kept where it was on the screen. */
  turnTo(view) {
    const before = this.picture;
    const items = spaced(this.sheet, view, this.camera);
    this.picture = new Picture(items, this.scene, view.form, !this.camera.fits(extent(items)));
    this.mode.drawn(this.picture);
    this.drawing.replaceChildren(this.picture.element);
    const now = this.mode.active(this.picture);
    const was = before?.byId.get(now.id) ?? (before && this.followed);
    if (!was) return;
    const { x, y, scale } = this.camera;
    this.camera.set(x + (was.x - now.x) * scale, y + (was.y - now.y) * scale, scale);
    getComputedStyle(this.camera.world).transform; // settle there, so that the glide starts from there
  }

  follow(glide) {
    const active = this.mode.active(this.picture);
    const family = [active, ...active.children];
    const parts = [this.mode.context(active), family, [active]];
    const items = this.picture.visible;
    const overviews = [items, items.filter((item) => item.is.lit)].filter((some) => some.length);
    this.camera.frame(overviews.map(extent), parts.map(extent), glide);
  }

  fit() {
    this.camera.fit(extent(this.picture.visible), true);
    this.camera.steered = true;
  }

  /** The mode's state has changed: paint it now, and tell the page once it is on the screen. */
  changed() {
    this.paint();
    const inBurst = performance.now() - this.changedAt < QUIET;
    this.changedAt = performance.now();
    clearTimeout(this.reporting);
    this.reporting = setTimeout(() => this.onChange(this.state), inBurst ? QUIET : 0);
  }

  speak(caption, active) {
    const said = (item) => {
      const { words } = this.scene;
      const title = item.is.pending
        ? words.pending
        : (item.is.pruned ? item.asLeaf : item.title).join(" ");
      const remarks = [
        item.is.folded && item.leaves,
        item.forced && !item.is.pending && words.forced,
        item.shaky && words.shaky,
        item.is.cut && words.cut,
      ];
      const notes = item.spoken ? [item.spoken] : item.notes;
      return [item.clause, item.segment, item.rate, title, ...notes, ...remarks]
        .filter(Boolean)
        .join("; ");
    };
    this.status.textContent = [caption, said(active)].filter(Boolean).join(". ");
    const { visible } = this.picture;
    visible.forEach((item, i) => {
      const line = this.outline.children[i] ?? this.outline.appendChild(html("li"));
      if (line.textContent !== said(item)) line.textContent = said(item); // few change in a step
      line.ariaLevel = item.level;
    });
    while (this.outline.children[visible.length]) this.outline.lastChild.remove();
  }

  click(event) {
    const item = !this.camera.dragged && this.picture?.itemAt(event.target);
    if (item) this.mode.click(item, event);
  }

  key(event) {
    const [target] = event.composedPath();
    const pressesButton = target.tagName === "BUTTON" && [" ", "Enter"].includes(event.key);
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (modified || pressesButton || target.type === "range") return;
    const zoom = (factor) => () => this.camera.zoom(factor, true);
    const action =
      event.shiftKey && event.key in PANS
        ? () => this.camera.pan(...PANS[event.key], true)
        : (this.mode.key(event.key) ??
          { "+": zoom(1.3), "=": zoom(1.3), "-": zoom(1 / 1.3), 0: () => this.fit() }[event.key]);
    if (!action) return;
    event.preventDefault();
    action();
  }

  close() {
    this.mode?.close();
    this.resizing.disconnect();
    clearTimeout(this.reporting);
  }
}
