/** Pyodide's lock file without its packages. The build puts it in. */
declare const LOCK_FILE: string;

interface Uint8ArrayConstructor {
  /** Only in browsers from 2025 on. */
  fromBase64?(text: string): Uint8Array<ArrayBuffer>;
}
