// Draws one sheet, once. After that, only the items' classes change.

const LINE = 18;
const EDGE_LINE = 16;
const FAR = 330; // a child further aside than this has its answer shown next to the parent

class Picture {
  constructor(sheet, scene) {
    this.items = sheet.items.map((item) => ({ ...item, children: [] }));
    this.byId = new Map(this.items.map((item) => [item.id, item]));
    for (const item of this.items) {
      item.up = this.byId.get(item.parent);
      item.up?.children.push(item);
      item.level = item.up ? item.up.level + 1 : 1;
    }
    for (const item of this.items) {
      item.parts = item.up ? [drawEdge(item), drawAnswer(item)] : [];
      item.parts[2] = drawCard(item, scene);
    }
    const layers = [0, 1, 2].map((layer) => svg("g", {}, this.items.map((item) => item.parts[layer])));
    this.element = svg("g", { class: "picture" }, layers);
  }

  /** Give each item, parents first, the states that `statesOf` finds true of it. */
  mark(statesOf) {
    for (const item of this.items) {
      item.is = statesOf(item);
      const names = Object.keys(item.is).filter((name) => item.is[name]).join(" ");
      if (names === item.names) continue;
      item.names = names;
      item.parts.forEach((part, layer) => part.setAttribute("class", `${["edge", "answer", "node"][layer]} ${item.kind} ${names}`));
    }
  }

  get visible() {
    return this.items.filter((item) => !item.is.hidden);
  }

  itemAt(element) {
    const card = element.closest(".node");
    return card && this.items.find((item) => item.parts[2] === card);
  }
}

/** The rectangle around some items, with their answers and badges. */
function extent(items) {
  const half = (item) => Math.max(item.w, item.edgeW) / 2;
  const left = Math.min(...items.map((item) => item.x - half(item)));
  const right = Math.max(...items.map((item) => item.x + half(item)));
  const top = Math.min(...items.map((item) => answerTop(item) - 6));
  const bottom = Math.max(...items.map((item) => item.y + item.h / 2 + 16));
  return { x: left, y: top, w: right - left, h: bottom - top };
}

const answerTop = (item) => item.y - item.h / 2 - item.edge.length * EDGE_LINE - 6;

function lines(texts, middle, height, attributes) {
  const first = middle - ((texts.length - 1) * height) / 2;
  return texts.map((text, i) => svg("text", { ...attributes, y: first + i * height + 4.5 }, text));
}

function drawEdge(item) {
  const [from, to] = [item.up.y + item.up.h / 2, answerTop(item)];
  const bend = (from + to) / 2;
  return svg("path", {
    d: `M${item.up.x} ${from}C${item.up.x} ${bend} ${item.x} ${bend} ${item.x} ${to}V${item.y - item.h / 2}`,
    "stroke-width": 1.25 + 11 * (item.share ?? 0),
  });
}

function drawAnswer(item) {
  const height = item.edge.length * EDGE_LINE;
  const aside = item.x - item.up.x;
  let [x, y] = [item.x, answerTop(item) + height / 2];
  const alone = item.up.children.filter((other) => (other.x - item.up.x) * aside > 0).length === 1;
  if (alone && Math.abs(aside) > FAR + item.edgeW) {
    x = item.up.x + Math.sign(aside) * (item.up.w / 2 + 24 + item.edgeW / 2);
    y = item.up.y + item.up.h / 2 + 13;
  }
  return svg("g", { transform: `translate(${x} ${y})` },
    svg("rect", { x: -item.edgeW / 2, y: -height / 2, width: item.edgeW, height, rx: 6 }),
    lines(item.edge, 0, EDGE_LINE));
}

function drawCard(item, scene) {
  const { w, h } = item;
  const frame = (name, grow = 0, more = {}) =>
    svg("rect", { class: name, x: -w / 2 - grow, y: -h / 2 - grow, width: w + 2 * grow, height: h + 2 * grow, rx: 8 + grow, ...more });
  const middle = item.bar ? -13 : item.note ? -8 : 0;
  const tags = [scene.flagged === item.id && "⚑", item.forced && `✎ ${scene.words.forced}`].filter(Boolean);
  const share = scene.ends?.length > 1 && scene.lit[item.id];
  return svg("g", { transform: `translate(${item.x} ${item.y})`, "data-node": item.bar && item.id },
    item.clause && svg("title", {}, item.clause),
    item.bar && frame("ring", 4),
    frame("card"),
    item.bar && frame("tint", 0, { fill: item.colour, "fill-opacity": 0.06 + 0.26 * item.shade, stroke: item.colour }),
    lines(item.title, middle, LINE, { class: "title" }),
    item.asLeaf && lines(item.asLeaf, middle, LINE, { class: "as-leaf" }),
    item.bar && scene.mode === "growth" && lines(["?"], middle, LINE, { class: "unknown" }),
    item.bar && drawBar(item),
    item.note && svg("text", { class: "note", y: h / 2 - 7 }, item.note),
    item.kind === "split" && [badge("unfold", `+ ${item.leaves}`, 0, h / 2 + 7), scene.mode === "browse" && badge("fold", "−", 0, h / 2 + 7)],
    tags.length > 0 && badge("tag", tags.join(" "), w / 2 - 6, -h / 2 - 2, "start"),
    share && badge("weight", share, -w / 2 + 4, -h / 2));
}

function drawBar({ bar, w, h }) {
  const [width, y] = [w - 18, h / 2 - 27];
  let x = -width / 2;
  const track = svg("rect", { class: "track", x, y, width, height: 6 });
  return [track, ...bar.map(([fill, share]) => {
    const part = svg("rect", { class: "share", x, y, width: width * share, height: 6, fill });
    x += width * share;
    return part;
  })];
}

function badge(name, text, x, y, anchor = "middle") {
  const width = textWidth(text, 11) + 14;
  const centre = anchor === "start" ? x + width / 2 - 8 : x;
  return svg("g", { class: `badge ${name}`, transform: `translate(${centre} ${y})` },
    svg("rect", { x: -width / 2, y: -9, width, height: 18, rx: 9 }),
    svg("text", { y: 4 }, text));
}

const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, size) {
  ruler.font = `${size}px sans-serif`;
  return ruler.measureText(text).width;
}
