// Keys, typed text and the clipboard. Text comes through an unseen field, as it must on a phone.

const field = document.getElementById("typing");
// Something to rub out, since a phone's keyboard reports no Backspace in an empty field.
const FILLER = " ".repeat(250);
const MODIFIERS = ["Control", "Meta", "Alt", "AltGraph", "Shift", "CapsLock"];
const OF_THE_INPUT_METHOD = 229;

let tell, pasted;
let typed = FILLER;

const typing = () => document.activeElement === field;

function empty() {
  field.value = typed = FILLER;
  field.setSelectionRange(typed.length, typed.length);
}

export function start(teller, gameTakes, signal) {
  tell = teller;
  const on = (target, type, handle) => target.addEventListener(type, handle, { signal });

  on(window, "keydown", (event) => {
    if (MODIFIERS.includes(event.key) || event.keyCode === OF_THE_INPUT_METHOD) return;
    const command = event.metaKey || (event.ctrlKey && !event.altKey); // both are Windows' AltGr
    const held =
      (command ? "ctrl+" : "") + (event.altKey ? "alt+" : "") + (event.shiftKey ? "shift+" : "");
    const key = [event.key, event.code, held];
    // The field's own input event, or the paste event, follows.
    if (typing() && !command && [...event.key].length === 1) return;
    if (!gameTakes(...key)) return;
    event.preventDefault();
    tell.reportNow("key", ...key, event.repeat);
    if (typing()) empty();
  });

  // Keyboards that predict or compose rewrite what they have typed, so only the change is sent.
  on(field, "input", (event) => {
    const [before, now] = [[...typed], [...field.value]];
    let same = 0;
    while (same < before.length && before[same] === now[same]) same++;
    for (const _ of before.slice(same)) tell.report("key", "Backspace", "", "", false);
    if (same < now.length) tell.report("text", now.slice(same).join(""));
    typed = field.value;
    if (!event.isComposing && typed.length < FILLER.length) empty();
  });

  on(document, "paste", (event) => {
    event.preventDefault();
    pasted = event.clipboardData.getData("text");
    if (event.clipboardData.files.length && !pasted) return; // files.js takes it
    tell.reportNow("key", "v", "KeyV", "ctrl+", false);
    pasted = undefined;
  });

  // A phone shows its keyboard only if the field gains the focus during the tap itself.
  const letGo = ({ clientY }) => {
    const { top, bottom } = field.getBoundingClientRect();
    if (top <= clientY && clientY <= bottom) field.blur();
  };
  addEventListener("pointerup", letGo, { capture: true, signal });
}

export const forGame = {
  offer_keyboard(top, height) {
    Object.assign(field.style, { top: `${top}px`, height: `${height}px` });
    if (typing()) return;
    field.focus();
    empty();
  },

  put_keyboard_away: () => field.blur(),

  copy(text) {
    const byHand = () => prompt("Copy this:", text);
    if (navigator.clipboard) navigator.clipboard.writeText(text).catch(byHand);
    else byHand();
  },

  async paste() {
    try {
      const text = pasted ?? (await navigator.clipboard.readText());
      tell.report("answer", "pasted", text);
    } catch {
      tell.report(
        "say",
        "The browser will not show the clipboard. Press Ctrl+V, or Cmd+V on a Mac.",
      );
    }
  },
};
