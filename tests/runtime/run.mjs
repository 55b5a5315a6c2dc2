// Runs a Python file in Pyodide, with the checkout mounted at /checkout.
// Usage: node run.mjs SCRIPT LIBRARY ARGUMENT..., where LIBRARY is a zip, or "stock".

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [script = "", library = "", ...args] = process.argv.slice(2);
const pyodide = await loadPyodide({
  ...(library === "stock" ? {} : { stdLibURL: library }),
  env: { PYTHONDONTWRITEBYTECODE: "1" },
});
pyodide.mountNodeFS("/checkout", fileURLToPath(new URL("../..", import.meta.url)));
pyodide.runPython(readFileSync(script, "utf8"));
try {
  process.exitCode = await pyodide.globals.get("main")(...args);
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
