// node python.mjs PYODIDE FOLDER SCRIPT [ARGUMENT...] runs the script under Pyodide, in the folder.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, folder, script, ...words] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // smaller bytecode
python.mountNodeFS("/folder", folder);
python.FS.chdir("/folder");
python.pyimport("sys").argv.extend(words);
try {
  python.runPython(script);
} catch (error) {
  const exited = error.type === "SystemExit";
  if (!exited) console.error(error.message);
  process.exitCode = exited ? python.runPython("import sys; int(sys.last_exc.code or 0)") : 1;
}
