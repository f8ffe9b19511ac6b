// Holds a click on Copy or Download until the server has answered all that came before it.
// It also drops the second click of a double click on an edit.

const BUTTONS = '[data-testid="stDownloadButton"] button, [data-testid="stCode"] button';
const EDITS = '[class*="st-key-editor"] :is([data-testid="stButton"], [data-testid="stFormSubmitButton"])';
const CONNECTED = '[data-test-connection-state="CONNECTED"]';
const SENDING_MS = 250; // a widget holds its value back for up to 200 ms

const held = new Set();
let ask, waiting;

function answer() {
  return new Promise((resolve) => {
    const earlier = waiting?.resolve;
    const question = Math.random();
    waiting = { question, resolve: () => (earlier?.(), resolve()) };
    setTimeout(() => ask("question", waiting?.question ?? question), SENDING_MS);
  });
}

// A browser lets a page copy only during a click, but the text itself may come later.
function copyWhen(answered, block) {
  const text = answered.then(() => {
    if (!block.isConnected) throw new Error("The text has left the page.");
    return new Blob([block.querySelector("code").textContent], { type: "text/plain" });
  });
  navigator.clipboard?.write([new ClipboardItem({ "text/plain": text })]).catch(console.warn);
}

async function hold(event) {
  // An edit may be drawn between the two clicks of a double click, which would then make another.
  if (event.detail > 1 && event.target.closest?.(EDITS)) return event.stopPropagation();
  const button = event.target.closest?.(BUTTONS);
  if (!button || !event.isTrusted || !document.querySelector(CONNECTED)) return;
  event.stopPropagation();
  if (held.has(button)) return;
  held.add(button);
  button.style.cursor = "progress";
  const answered = answer();
  const block = button.closest('[data-testid="stCode"]');
  if (block) copyWhen(answered, block);
  await answered;
  held.delete(button);
  button.style.cursor = "";
  button.click();
}

export default function ({ data, setStateValue }) {
  ask = setStateValue;
  if (waiting && waiting.question === data.answered) {
    setTimeout(waiting.resolve); // once the rest of the page is drawn
    waiting = undefined;
  }
  document.addEventListener("click", hold, true);
  return () => document.removeEventListener("click", hold, true);
}
