// A view is a form of the tree and the set of its open splits. These functions pick a legible view.

const COMFORTABLE = 1.15; // a scale beyond which spare room goes to the edges
const WORTH_TURNING = 1.25; // a folded tree is turned if that opens so many times as many splits

/** All of `open`, in the first of the forms that fits; or nothing. */
function wholeView(sheet, forms, open, fits) {
  return forms.map((form) => ({ form, open })).find((view) => fits(extent(sheet.place(view))));
}

/** The `needed` splits and as many `wanted` as fit, in the form that shows most. A list comes last. */
function foldedView(sheet, forms, needed, wanted, fits) {
  const possible = forms.filter((form) => wholeView(sheet, [form], new Set(needed), fits));
  const trees = possible.filter((form) => form !== "list");
  return (trees.length ? trees : [possible[0] ?? forms[0]])
    .map((form) => filledView(sheet, { form, open: new Set(needed) }, wanted, fits))
    .reduce((best, view) => (view.open.size > WORTH_TURNING * best.open.size ? view : best));
}

/** The view with more of its splits open, those with the most rows first. */
function filledView(sheet, view, wanted, fits) {
  const { open } = view;
  const others = sheet.items.filter(({ id }) => wanted.has(id) && !open.has(id));
  for (const item of others.sort((a, b) => (b.share ?? 1) - (a.share ?? 1))) {
    if (item.up && !open.has(item.up.id)) continue;
    open.add(item.id);
    if (!fits(extent(sheet.place(view)))) open.delete(item.id);
  }
  return view;
}

/** The view's items, spaced as widely as they can be without making the type much smaller. */
function spaced(sheet, view, camera) {
  const layouts = FORKS[view.form].map((fork) => sheet.place(view, fork));
  const scale = (items) => camera.scaleFor(extent(items));
  const best = scale(layouts.at(-1));
  if (best < camera.readable) return layouts[view.form === "list" ? 2 : 1];
  const enough = Math.max(0.88 * Math.min(best, COMFORTABLE * camera.unit), camera.readable);
  return layouts.find((items) => scale(items) >= enough);
}
