/** Pyodide's lock file without its packages. The build puts it in. */
declare const LOCK_FILE: string;
