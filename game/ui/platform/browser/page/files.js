// The game's folder is in memory. Files are put there when the player opens them, handed over when
// the game saves them, and kept in IndexedDB for the next visit.

export const HOME = "/grayville";
const DOWNLOADS = `${HOME}/downloads/`;
const MOST_KEPT = 100 * 2 ** 20; // bytes; past that, the oldest files are forgotten

const chooser = document.getElementById("chooser");
const versions = new Map(); // of each file, when it was last seen
let disk, tell, database, largest;

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
const shelf = () => database.transaction("files", "readwrite").objectStore("files");

/** Says whether there were files from earlier visits. */
export async function start(fileSystem, teller, largestFile) {
  [disk, tell, largest] = [fileSystem, teller, largestFile];
  disk.mkdirTree(DOWNLOADS);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const { files } = event.dataTransfer;
    if (files.length) open(files, dropped);
    else tell.report("drop", event.dataTransfer.getData("text"), false);
  });
  addEventListener("paste", ({ clipboardData }) => {
    // Rows from a spreadsheet come with a picture of themselves.
    if (!clipboardData.getData("text")) open(clipboardData.files, dropped);
  });
  chooser.onchange = async () => {
    await open(chooser.files, (path) => ["answer", "chosen", path]);
    chooser.value = "";
  };
  await restore().catch(console.warn); // the first file to be kept will say so
  return versions.size > 0;
}

const dropped = (path) => ["drop", path, true];

async function open(files, reportOf) {
  const paths = await Promise.all([...files].map(copyIn));
  tell.reportWithReaders(...paths.filter(Boolean).map(reportOf));
}

async function copyIn(file) {
  const refuse = (why) => tell.report("say", `${file.name} ${why}`);
  if (file.size > largest) {
    return refuse(
      `is over the browser's limit of ${largest / 2 ** 20} MB. The desktop game takes more.`,
    );
  }
  try {
    const data = new Uint8Array(await file.arrayBuffer());
    return add(placeFor(file.name, data), data);
  } catch {
    return refuse("cannot be read. If it is a folder, zip it first.");
  }
}

/** Files of one name get a folder each, unless they are the same file. */
function placeFor(name, data) {
  const isSame = (kept) => kept.length === data.length && kept.every((byte, i) => byte === data[i]);
  for (let number = 1; ; number++) {
    const place = `opened${number > 1 ? `-${number}` : ""}/${name}`;
    const path = `${HOME}/${place}`;
    if (!disk.analyzePath(path).exists || isSame(disk.readFile(path))) return place;
  }
}

function add(name, data) {
  const path = `${HOME}/${name}`;
  disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  disk.writeFile(path, new Uint8Array(data));
  return path;
}

async function restore() {
  const opening = indexedDB.open("grayville", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "name" });
  database = await done(opening);
  let size = 0;
  for (const { name, data } of (await done(shelf().getAll())).sort((a, b) => b.time - a.time)) {
    size += data.length;
    if (size > MOST_KEPT) shelf().delete(name);
    else changed(add(name, data));
  }
}

function changed(path) {
  const { mtime, size, ino } = disk.stat(path);
  const [before, now] = [versions.get(path), `${+mtime} ${size} ${ino}`];
  versions.set(path, now);
  return before !== now;
}

/** A name that begins with a dot is of a file that is still being written. */
function* filesIn(folder) {
  for (const name of disk.readdir(folder).filter((name) => !name.startsWith("."))) {
    const path = `${folder}/${name}`;
    if (disk.isDir(disk.stat(path).mode)) yield* filesIn(path);
    else yield path;
  }
}

function download(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function keep(name, data) {
  try {
    const { transaction } = shelf().put({ name, data, time: Date.now() });
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
  } catch {
    tell.report(
      "say",
      "This browser will not store files, so this one lasts until you close the page.",
    );
  }
}

export const forGame = {
  choose_file(suffixes) {
    chooser.accept = suffixes;
    chooser.click();
  },

  hand_over_files() {
    for (const path of [...filesIn(HOME)].filter(changed)) {
      const [data, wanted] = [disk.readFile(path), path.startsWith(DOWNLOADS)];
      if (wanted) download(path.slice(DOWNLOADS.length), data);
      // Of the downloads, only a town is opened again.
      if (!wanted || path.endsWith(".json")) keep(path.slice(HOME.length + 1), data);
      else disk.unlink(path);
    }
  },
};
