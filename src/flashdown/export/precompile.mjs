// Runs `precompile.py` in Pyodide, since only its own Python can write its bytecode.
// Then it compresses the files that it is given.

import { readFileSync, writeFileSync } from "node:fs";
import { gzip } from "./libdeflate/index.js";
import { loadPyodide } from "./pyodide/pyodide.mjs";

// Or Node would print the line that threw, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

// The same source then gives the same bytes, and they hold lines but no columns.
const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/build", process.cwd());
pyodide.runPython(readFileSync("precompile.py", "utf8"));
for (const file of process.argv.slice(2)) writeFileSync(`${file}.gz`, gzip(readFileSync(file), 12));
