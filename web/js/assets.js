// The runtime's files: fetched by the hosted page, and held as base64 by the offline one.

import { built } from "./built.js";
import { byId } from "./dom.js";

const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/**
 * Inflated here, while the worker is still starting.
 * @param {string} name
 */
export async function loadAsset(name) {
  const address = built.assets?.[name];
  const packed = address ? await fetch(address) : new Response(await inlined(name));
  if (!packed.ok) throw new Error(`HTTP ${packed.status}`);
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @param {string} name */
async function inlined(name) {
  if (!document.getElementById(`asset-${name}`)?.nextElementSibling) await parsed;
  const { text } = byId(`asset-${name}`, HTMLScriptElement);
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
