// Files to and from the user's disk.

import { Refusal } from "./bridge.js";
import { html } from "./dom.js";
import { t } from "./words/index.js";

/** @returns {Promise<?File>} */
export async function pickFile() {
  const input = html("input", { type: "file" });
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  return input.files?.[0] ?? null;
}

/** Hands on each file that is dropped on the page, which the browser would otherwise leave to open it. @param {(file: File) => unknown} take */
export function acceptDrops(take) {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}

const HEX_PAIRS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** A file's content as a request takes it. @param {File} file @param {number} mostBytes */
export async function hexOf(file, mostBytes) {
  if (file.size > mostBytes) throw new Refusal("too-long", t("fileTooLong", file.name, mostBytes >> 10));
  const content = await file.arrayBuffer().catch(() => {
    throw new Refusal("io", t("fileUnreadable", file.name));
  });
  return Array.from(new Uint8Array(content), (byte) => HEX_PAIRS[byte]).join("");
}

/** @param {string} hex */
export const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
