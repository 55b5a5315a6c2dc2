// The page's end of the worker: starts it, feeds it its assets, and puts one question at a time.

import { built } from "./built.js";
import { byId } from "./dom.js";

/** @typedef {{reply: string, file?: Uint8Array<ArrayBuffer>}} Answer */

export class RuntimeFailure extends Error {
  /**
   * @param {"asset" | "browser" | "crash" | "stopped"} kind
   * @param {string} detail
   */
  constructor(kind, detail) {
    super(detail);
    this.kind = kind;
  }
}

const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** @param {string} name */
async function loadAsset(name) {
  const address = built.assets?.[name];
  if (!address) {
    await parsed;
    return byId(`asset-${name}`, HTMLScriptElement).text;
  }
  const response = await fetch(address, { credentials: "same-origin" });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.arrayBuffer();
}

export class Runtime {
  isReady = false;
  isDead = false;
  /** The files that Python holds, so that they are handed over only once. @type {unknown} */
  holds = null;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {(answer: Answer) => void} */
  #resolve = () => {};
  /** @type {(failure: RuntimeFailure) => void} */
  #reject = () => {};
  /** @type {Map<string, Promise<string | ArrayBuffer>>} */
  #early = new Map();

  /** @param {(share: number) => void} onProgress */
  constructor(onProgress) {
    /** Settles when Python can answer, or cannot start. */
    this.started = this.#next();
    try {
      if (!globalThis.WebAssembly || !globalThis.DecompressionStream)
        throw new Error("WebAssembly");
      // A worker made from a data: address inherits the page's policy, and works from a file.
      const address = `data:text/javascript,${encodeURIComponent(built.worker)}`;
      this.#worker = new Worker(address, { type: "module" });
    } catch (error) {
      this.stop("browser", String(error));
      return;
    }
    for (const name of ["glue", "wasm", "core"]) this.#early.set(name, this.#load(name));
    this.#worker.onerror = (event) => this.stop(this.isReady ? "crash" : "browser", event.message);
    this.#worker.onmessage = ({ data }) => {
      if (data.type === "need") this.#supply(data.name);
      else if (data.type === "progress") onProgress(data.share);
      else if (data.type === "failed") this.stop(data.kind, data.detail);
      else {
        this.isReady = true;
        this.#resolve(data);
      }
    };
  }

  /**
   * @param {object} request
   * @param {ArrayBuffer[]} contents
   */
  ask(request, contents) {
    if (this.isDead) return Promise.reject(new RuntimeFailure("stopped", ""));
    const job = { request: JSON.stringify(request), contents, wantsFile: "export" in request };
    this.#worker?.postMessage(job, contents);
    return this.#next();
  }

  /**
   * @param {RuntimeFailure["kind"]} kind
   * @param {string} detail
   */
  stop(kind = "stopped", detail = "") {
    this.isDead = true;
    this.#worker?.terminate();
    this.#reject(new RuntimeFailure(kind, detail));
  }

  /** @returns {Promise<Answer>} */
  #next() {
    return new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
  }

  /** @param {string} name */
  #load(name) {
    const asset = loadAsset(name);
    asset.catch((error) => this.stop("asset", `${built.assets?.[name] ?? name}: ${error.message}`));
    return asset;
  }

  /** @param {string} name */
  async #supply(name) {
    const asset = await (this.#early.get(name) ?? this.#load(name)).catch(() => null);
    this.#early.delete(name);
    if (asset === null) return;
    this.#worker?.postMessage(
      { type: "asset", name, asset },
      typeof asset === "string" ? [] : [asset],
    );
  }
}
