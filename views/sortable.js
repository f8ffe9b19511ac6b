// Streamlit calls this on mounting, and again whenever the data or the theme changes.

export default function ({ parentElement, data, setStateValue, setTriggerValue }) {
  const frame =
    parentElement.querySelector(".frame") ??
    parentElement.appendChild(html("div", { class: "frame", tabindex: 0, role: "region" }));
  const focused = parentElement.activeElement?.dataset.place;
  const { columns, order } = data;

  function heading({ name, title, meaning, isNumber }) {
    const sorted = order?.by === name;
    const rising = sorted ? !order.rising : !isNumber;
    const onclick = () => setStateValue("order", { by: name, rising });
    const button = html("button", { title: meaning, "data-place": name, onclick }, title);
    const direction = sorted ? (order.rising ? "ascending" : "descending") : "none";
    const kind = isNumber ? "number" : "text";
    return html("th", { class: kind, "data-heads": name, "aria-sort": direction }, button);
  }

  function line(row, i) {
    const cells = columns.map(({ name, isNumber, cells, bars }, c) =>
      html(
        "td",
        { class: isNumber ? "number" : "text", "data-name": name },
        bars && html("span", { class: "bar", style: `--share: ${100 * bars[i]}%` }),
        data.canPick && c === 0 ? html("button", { "data-place": row }, cells[i]) : cells[i],
      ),
    );
    function onclick(event) {
      if (data.canPick && !selectsText(event)) setTriggerValue("picked", row);
    }
    return html("tr", { "aria-current": row === data.selected, onclick }, cells);
  }

  const head = html("thead", {}, html("tr", {}, columns.map(heading)));
  const body = html("tbody", { class: data.canPick ? "can-pick" : "" }, data.rows.map(line));
  frame.ariaLabel = data.title;
  frame.replaceChildren(html("table", {}, head, body));
  const current = body.querySelector("[aria-current=true]");
  if (data.canPick) moveByArrows(body, current, (row) => reveal(frame, row, head.offsetHeight));
  frame.querySelector(`[data-place="${focused}"]`)?.focus({ preventScroll: true });

  const before = frame.shown ?? {};
  frame.shown = { order: JSON.stringify(order), selected: data.selected };
  if (current && before.selected !== data.selected) reveal(frame, current, head.offsetHeight);
  else if (before.order !== frame.shown.order) frame.scrollTop = 0;
}

/** The rows are one stop for the Tab key, so that a long table is quick to pass. */
function moveByArrows(body, current, show) {
  const buttons = [...body.querySelectorAll("button")];
  const stopAt = (stop) => buttons.forEach((each) => (each.tabIndex = each === stop ? 0 : -1));
  stopAt(current?.querySelector("button") ?? buttons[0]);
  body.addEventListener("focusin", ({ target }) => stopAt(target));
  body.onkeydown = (event) => {
    const at = buttons.indexOf(event.target);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: buttons.length - 1 }[event.key];
    if (!buttons[to]) return;
    event.preventDefault();
    show(body.rows[to]);
    buttons[to].focus();
  };
}

/** A drag that selects text also ends in a click. */
const selectsText = ({ target }) => !target.matches("button") && String(getSelection()) !== "";

/** Scroll the frame alone. `scrollIntoView` would move the page too. */
function reveal(frame, row, covered) {
  const lowest = row.offsetTop + row.offsetHeight - frame.clientHeight;
  frame.scrollTop = clamp(frame.scrollTop, lowest, row.offsetTop - covered);
}
