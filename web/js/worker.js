// Runs Python away from the page, so that the page never freezes.

import { loadPyodide } from "pyodide";

/** @typedef {ArrayBuffer | string} Asset Gzip, as bytes or as base64. */

// Never requested: `fetch` is replaced below.
const HOME = "https://runtime.invalid/";

/** @type {Map<string, (asset: Asset) => void>} */
const awaited = new Map();

/**
 * An asset's content. The page fetches it, or takes it from its own file.
 * @param {string} name
 */
async function unpack(name) {
  /** @type {Asset} */
  const asset = await new Promise((resolve) => {
    awaited.set(name, resolve);
    postMessage({ type: "need", name });
  });
  const packed = new Response(typeof asset === "string" ? fromBase64(asset) : asset).body;
  const headers = { "Content-Type": "application/wasm" };
  return new Response(packed?.pipeThrough(new DecompressionStream("gzip")), { headers });
}

/** @param {string} text */
function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/**
 * @param {"asset" | "browser" | "crash"} kind
 * @param {unknown} error
 */
function fail(kind, error) {
  // A Python traceback ends with its cause.
  const detail = String(error).trim().split("\n").at(-1);
  postMessage({ type: "failed", kind, detail });
}

async function start() {
  const [wasm, glue, core] = [unpack("wasm"), unpack("glue"), unpack("core")];
  const library = core.then((response) => response.arrayBuffer());
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm") ? wasm : new Response(await library);
  // Pyodide only logs a module that fails to compile, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (source, imports) =>
    instantiate(source, imports).catch((error) => {
      fail(/policy|CSP|eval|disallowed/i.test(String(error)) ? "browser" : "asset", error);
      throw error;
    });
  const factory = glue.then(async (response) => import(await response.text()));
  const [pyodide] = await Promise.all([
    loadPyodide({
      indexURL: HOME,
      packageBaseUrl: HOME,
      lockFileContents: LOCK_FILE,
      createPyodideModule: async (settings) => (await factory).default(settings),
    }),
    library,
  ]);
  let reported = 0;
  const session = pyodide.pyimport("kappa_core.page").Session((/** @type {number} */ share) => {
    if (performance.now() - reported < 100) return;
    reported = performance.now();
    postMessage({ type: "progress", share });
  });
  return { pyodide, session };
}

const started = start();
started.then(
  () => postMessage({ type: "ready" }),
  (error) => fail("asset", error),
);
let hasExtras = false;

/**
 * @param {string} request
 * @returns {Promise<string>}
 */
async function ask(request) {
  const { pyodide, session } = await started;
  try {
    return session.answer(request);
  } catch (error) {
    // Workbooks need a second library, which waits until one arrives or leaves.
    if (hasExtras || !String(error).includes("ModuleNotFoundError")) throw error;
    hasExtras = true;
    const extras = await (await unpack("extras")).arrayBuffer();
    pyodide.FS.writeFile("/lib/extras.zip", new Uint8Array(extras));
    pyodide.pyimport("sys").path.append("/lib/extras.zip");
    return session.answer(request);
  }
}

/** @param {{request: string, contents: ArrayBuffer[], wantsFile: boolean}} job */
async function answer({ request, contents, wantsFile }) {
  const { session } = await started;
  for (const content of contents) session.hold(new Uint8Array(content));
  const reply = await ask(request);
  const proxy = wantsFile ? session.take_download() : null;
  const file = proxy?.toJs();
  proxy?.destroy();
  postMessage({ type: "answer", reply, file }, { transfer: file ? [file.buffer] : [] });
}

addEventListener("message", ({ data }) => {
  if (data.type === "asset") awaited.get(data.name)?.(data.asset);
  else answer(data).catch((error) => fail("crash", error));
});
