// Browsing: select, fold and unfold. Nodes that the sheet lacks are asked for by changing the state.
// The tree opens as far as can be read in the frame, until the visitor sets a depth.

const GLANCE = 15; // nodes that one unfolding aims to add

class Browse {
  constructor(viewer, scene) {
    this.viewer = viewer;
    const { summoned, ...state } = scene.start;
    this.state = state;
    this.cursor = scene.ends.length ? state.focus : state.selected || state.focus;
    // A node was chosen elsewhere on the page, from where the picture may be out of sight.
    if (summoned) viewer.root.scrollIntoView({ block: "nearest" });
    this.hint = scene.words.browseKeys;
    this.readout = html("span", { class: "readout" });
    this.slider = html("input", {
      type: "range",
      min: 1,
      max: scene.deepest,
      oninput: () => this.readOut(),
      onchange: () => this.setDepth(this.slider.valueAsNumber),
    });
    this.controls =
      scene.deepest > 1
        ? [html("label", { class: "depth" }, scene.words.depth, this.slider, this.readout)]
        : [];
  }

  sheet(scene) {
    return scene.sheets[0];
  }

  /** Choose the form, and the splits that are open by default. A fold by hand changes neither. */
  plan(sheet, forms) {
    const { viewer } = this;
    const { lit, tallest, homework } = viewer.scene;
    const ways = [this.state.focus, ...Object.keys(lit).map(Number)].flatMap((id) => sheet.above(id));
    const needed = [sheet.items[0].id, ...ways, ...(viewer.scene.flagged ? [viewer.scene.flagged] : [])];
    const all = sheet.splits();
    const heightOf = (form) => viewer.camera.heightFor(extent(sheet.place({ form, open: all })));
    // A frame grows to keep homework upright, and any other tree whole in its shortest form.
    const kept = homework && heightOf(forms[0]) < tallest ? forms.slice(0, 1) : forms;
    viewer.stretch(tallest && Math.min(...kept.map(heightOf)), tallest);
    const { fits } = viewer.camera;
    this.unasked = wholeView(sheet, forms, all, fits) ?? foldedView(sheet, forms, needed, all, fits);
  }

  view(sheet) {
    const { form, open } = this.unasked;
    return { form, open: this.openIn(sheet, (item) => open.has(item.id)) };
  }

  /** The open splits: as the visitor has left them, and otherwise as `usually` says. */
  openIn(sheet, usually = () => true) {
    const { depth, focus, opened, folded } = this.state;
    const asked = new Set([...opened, ...sheet.above(focus)]);
    const unasked = (item) => (depth ? item.level <= depth : usually(item));
    return sheet.splits((item) => !folded.includes(item.id) && (asked.has(item.id) || unasked(item)));
  }

  active(picture) {
    return picture.byId.get(this.cursor) ?? picture.byId.get(this.state.focus) ?? picture.items[0];
  }

  /** What is best seen with a node: all that is unfolded below it. */
  context(item) {
    return [item, ...item.children.flatMap((child) => this.context(child))];
  }

  moved(item) {
    this.viewer.camera.reveal([extent([item])], true);
  }

  statesOf(item) {
    const { lit, ends, flagged } = this.viewer.scene;
    const stopsHere = item.kind === "absent" && ends.includes(item.parent);
    return {
      folded: item.kind === "split" && !item.children.length,
      selected: item.id === this.state.selected && !ends.length,
      cursor: item.id === this.cursor,
      flagged: item.id === flagged,
      lit: item.id in lit || stopsHere,
      end: ends.includes(item.id),
      dim: ends.length > 0 && !(item.id in lit) && !stopsHere && item.kind !== "sign",
    };
  }

  describe() {
    return "";
  }

  drawn({ items }) {
    this.slider.value = this.state.depth ?? Math.max(...items.map((item) => item.level)) - 1;
    this.readOut();
  }

  readOut() {
    this.readout.textContent = `${this.slider.value} / ${this.slider.max}`;
  }

  change(changes) {
    Object.assign(this.state, changes);
    this.viewer.changed();
  }

  setDepth(depth) {
    this.cursor = 0;
    this.viewer.camera.steered = false;
    this.change({ depth, focus: 0, opened: [], folded: [] });
  }

  toggle(item) {
    const [opened, folded] = [this.state.opened, this.state.folded].map((ids) =>
      ids.filter((id) => id !== item.id),
    );
    if (item.is.folded) opened.push(...glance(item));
    else folded.push(item.id);
    this.cursor = item.id;
    this.change({ opened, folded, focus: item.id });
  }

  select(item) {
    if (!item || item.kind === "absent") return;
    this.cursor = item.id;
    this.change(item.kind === "sign" ? {} : { selected: item.id });
  }

  follow(sign) {
    this.cursor = sign.to;
    this.change({ focus: sign.to, selected: sign.to });
  }

  click(item, event) {
    if (item.kind === "sign") this.follow(item);
    else if (event.target.closest(".fold, .unfold")) this.toggle(item);
    else this.select(item);
  }

  key(name) {
    const { picture, form } = this.viewer;
    const item = this.active(picture);
    const row = picture.visible.filter(
      (other) => other.level === item.level && other.kind !== "absent",
    );
    const open = () =>
      item.kind === "sign" ? this.follow(item) : item.kind === "split" && this.toggle(item);
    const line = form === "list" ? picture.visible.filter((other) => other.bar || other.to) : row;
    const [up, down, before, after] =
      form === "upright" ? ["Up", "Down", "Left", "Right"] : ["Left", "Right", "Up", "Down"];
    return {
      [`Arrow${up}`]: () => this.select(item.up),
      [`Arrow${down}`]: () => (item.is.folded ? this.toggle(item) : this.select(item.children[0])),
      [`Arrow${before}`]: () => this.select(line[line.indexOf(item) - 1]),
      [`Arrow${after}`]: () => this.select(line[line.indexOf(item) + 1]),
      Home: () => this.follow({ to: 0 }),
      Enter: open,
      " ": open,
    }[name];
  }

  close() {}
}

/** The splits that unfolding an item opens: its own, and whole levels below while they are few. */
function glance(item) {
  const below = (level) => level.flatMap((each) => each.branches);
  const ids = [item.id];
  let [level, count] = [item.branches, item.branches.length];
  while (level.length && (count += below(level).length) <= GLANCE) {
    ids.push(...level.filter((each) => each.branches.length).map(({ id }) => id));
    level = below(level);
  }
  return ids;
}
