// Keeps what is on show in step with the state, and never shows an answer to an older one.

import { built } from "./built.js";
import { Runtime, RuntimeFailure } from "./runtime.js";
import {
  announce,
  hideView,
  showFailure,
  showProgress,
  showResult,
  showStatus,
  showText,
  showView,
  toast,
} from "./screen.js";
import { freshChoices, state } from "./state.js";

// After a keystroke, an answer that comes sooner than this replaces the old one without a flicker.
const GRACE_MS = 60;
const SLOW_MS = 300;
// Past this, starting afresh is quicker than waiting for an answer that no one wants.
const ABANDON_MS = 1500;

/** @type {Runtime} */
let runtime;
let version = 0;
let busySince = 0;
let graceTimer = 0;
let queue = Promise.resolve();
/** The source that the view on show belongs to. @type {unknown} */
let shownSource = null;
/** The view on show, to go back to if the next one is cancelled. */
let shown = {
  version: 0,
  view: /** @type {import("./built.js").View | null} */ (null),
};

export function startRuntime() {
  runtime?.stop();
  const current = new Runtime(showProgress);
  runtime = current;
  current.started.then(
    () => performance.mark("runtime-ready"),
    () => {},
  );
}

/** Show the example that the build worked out, until Python can answer. */
export function showOpening() {
  showView(builtViews().opening);
  shownSource = state.source;
}

/** Ask for a view of the present state. The promise settles once it is on show. */
export function refresh() {
  const asked = ++version;
  announce(null);
  showFailure(null);
  const stale = state.source !== shownSource;
  const abandon = stale && busySince > 0 && performance.now() - busySince > ABANDON_MS;
  if (runtime.isDead && runtime.isReady) toast("restarted");
  if (runtime.isDead || abandon) startRuntime();
  if (!runtime.isReady) showStatus("loading");
  if (stale && (!runtime.isReady || "files" in state.source)) showBlank();
  else if (stale) graceTimer ||= window.setTimeout(hideView, GRACE_MS);
  if (stale && !state.byKeystroke) hideView();

  return enqueue(async () => {
    await runtime.started;
    if (asked !== version) return;
    let answer = (await ask({ glance: stale && state.byKeystroke })).answer;
    if (asked === version && answer.glance) {
      showResult(answer.glance);
      answer = (await ask({})).answer;
    }
    if (asked === version) show(answer);
  });
}

/** @param {string} format */
export function download(format) {
  if (runtime.isDead) startRuntime();
  return enqueue(async () => {
    await runtime.started;
    const { answer, file } = await ask({ export: format });
    const { fileName, problem } = answer;
    showStatus(null);
    if (problem || !file) return toast("problem", problem);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
    link.download = fileName;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

/**
 * Do something now if the view on show is up to date, or else once it is.
 * @param {() => void} action
 */
export function whenCurrent(action) {
  if (shown.version === version || !runtime.isReady) action();
  else queue.then(action);
}

/** Stop whatever Python is doing. Returns whether the data still has its view. */
export function cancel() {
  startRuntime();
  showStatus(null);
  version++;
  if (state.source !== shownSource || !shown.view) {
    showBlank();
    return false;
  }
  state.choices = freshChoices(shown.view.options);
  show(shown.view);
  return true;
}

function builtViews() {
  const views = built.languages[state.lang];
  if (!views) throw new Error(`The page was built without ${state.lang}`);
  return views;
}

function showBlank() {
  clearTimeout(graceTimer);
  graceTimer = 0;
  shownSource = null;
  showView(builtViews().blank, "grid" in state.source ? ["grid"] : []);
}

/** @param {import("./built.js").View} view */
function show(view) {
  clearTimeout(graceTimer);
  graceTimer = 0;
  shownSource = state.source;
  shown = { version, view };
  if (view.text !== undefined) showText(view.text);
  showView(view);
  for (const id of view.reveal) {
    state.open.add(id);
    document.getElementById(id)?.setAttribute("open", "");
  }
  showStatus(null);
  announce(view.announcement);
}

/** @param {() => Promise<void>} job */
function enqueue(job) {
  queue = queue.then(job).catch((error) => {
    const failure =
      error instanceof RuntimeFailure ? error : new RuntimeFailure("crash", String(error));
    if (failure.kind === "stopped") return;
    if (failure.kind === "lost") return void refresh();
    if (failure.kind === "crash") startRuntime();
    if (state.source !== shownSource) showBlank();
    showStatus(null);
    showFailure(failure);
  });
  return queue;
}

/**
 * Send the options with the changes made since, and keep the options that come back.
 * @param {object} extra
 */
async function ask(extra) {
  const { choices, open, lang } = state;
  const changes = [...choices.changes];
  const request = { lang, options: choices.options, changes, open: [...open], ...extra };
  const { reply, file } = await send(request);
  const answer = JSON.parse(reply);
  choices.options = answer.options;
  choices.changes.splice(0, changes.length);
  return { answer, file };
}

/** @param {object} request */
async function send(request) {
  const { source } = state;
  const asked = runtime;
  const slowTimer = setTimeout(() => {
    if (asked.isDead) return;
    if (state.source !== shownSource) showBlank();
    showStatus("working");
  }, SLOW_MS);
  busySince = performance.now();
  try {
    if (!("files" in source)) return await asked.ask({ ...request, ...source }, []);
    const contents = asked.holds === source ? [] : await readFiles(source.files);
    const files = source.files.map(({ name, size }, at) => ({
      name,
      size,
      unreadable: contents[at] === null,
    }));
    const readable = contents.filter((content) => content !== null);
    asked.holds = readable.length === contents.length ? source : null;
    return await asked.ask({ ...request, files }, readable);
  } finally {
    clearTimeout(slowTimer);
    busySince = 0;
  }
}

/**
 * Each file's content, or null for one that cannot be read, such as a folder.
 * Python refuses files that are too large by their size alone.
 * @param {File[]} files
 */
async function readFiles(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > built.largestInput) return [];
  return Promise.all(files.map((file) => file.arrayBuffer().catch(() => null)));
}
