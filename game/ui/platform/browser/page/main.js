// Starts the game, and gives it frames. `bridge.py` lists what the game asks of the page.

import * as files from "./files.js";
import * as input from "./input.js";
import * as keyboard from "./keyboard.js";
import * as loading from "./loading.js";
import * as painting from "./painting.js";
import * as progress from "./progress.js";
import * as sound from "./sound.js";

const { contents, download, loadPython } = loading;
const NAP_MS = 50;
const element = (id) => document.getElementById(id);
const reload = () => location.reload();

let python, game, frame, nap;
let reports = [];

/** Tell the game of something at the next frame. */
function report(...what) {
  reports.push(what);
  wake();
}

/** Tell it at once: a browser opens its keyboard or its file chooser only during a tap or a key. */
function reportNow(...what) {
  reports.push(what);
  step();
}

/** Tell it of files or rows together, once the readers that they may need have had their chance. */
async function reportWithReaders(...several) {
  await loading.fetchReaders();
  for (const what of several) report(...what);
}

function wake() {
  clearTimeout(nap);
  frame ??= requestAnimationFrame(() => {
    frame = undefined;
    step();
  });
}

function step() {
  if (!game) return;
  clearTimeout(nap);
  try {
    const lively = game.step(JSON.stringify(reports.splice(0)));
    if (lively) wake();
    else nap = setTimeout(step, NAP_MS);
  } catch (error) {
    game = undefined;
    showTrouble("Grayville crashed", "Your moves are saved. Reload to carry on.", error);
  }
}

function showTrouble(headline, advice, error) {
  console.error(error);
  element("headline").textContent = headline;
  element("advice").textContent = advice;
  element("details").textContent =
    `Grayville ${contents.version}\n${navigator.userAgent}\n${error}`;
  element("trouble").hidden = false;
  input.listening.abort();
  sound.forGame.stop_loop();
}

/** What follows the # is taken off the address, so that a reload carries on where play has got to. */
async function takeLink() {
  const link = new URLSearchParams(`link=${location.hash.slice(1)}`).get("link");
  const pack = `pack-${link.toLowerCase()}`;
  const path = pack in contents.sizes ? `/tmp/${link.toLowerCase()}.zip` : "";
  if (path) python.FS.writeFile(path, new Uint8Array(await download(pack)));
  history.replaceState(null, "", location.pathname + location.search);
  return [link, path];
}

async function start() {
  element("unserved").hidden = true;
  const fonts = contents.weights.map(async (weight) =>
    painting.addFont(weight, await download(`font${weight}`)),
  );
  [python] = await Promise.all([loadPython(files.HOME), ...fonts]);
  const tell = { report, reportNow, reportWithReaders };
  const hasFiles = await files.start(python.FS, tell, contents.largestFile);
  if (hasFiles) await loading.fetchReaders(); // the last town may be a workbook
  python.registerJsModule("grayville_page", {
    ...files.forGame,
    ...input.forGame,
    ...keyboard.forGame,
    ...loading.forGame,
    ...painting.forGame,
    ...progress.forGame,
    ...sound.forGame,
  });
  const link = await takeLink();
  game = python.pyimport("game.ui.launch_page").PageGame(...input.screenSize(), ...link);
  input.start(tell);
  keyboard.start(tell, (...key) => game?.takes(...key), input.listening.signal);
  // If a pack cannot be fetched, the link is still in the address, and starting again says why.
  addEventListener("hashchange", () => takeLink().then((link) => report("link", ...link), reload));
  // The graphics card has dropped every picture, and the game would not know to draw them again.
  element("screen").addEventListener("contextrestored", reload);
  step();
  element("loading").hidden = true;
  globalThis.grayville = { python, game }; // for the tests, and the curious
  await loading.fetchReaders();
  // Without it the game still plays, though not offline.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

element("reload").onclick = reload;
element("first-level").onclick = () => {
  history.replaceState(null, "", "#grayville");
  reload();
};
start().catch((error) =>
  showTrouble(
    "Grayville did not start",
    "Check the connection, and that the browser is up to date.",
    error,
  ),
);
