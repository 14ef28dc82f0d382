import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { env } from "node:process";

export const inCheckout = (path) => readFileSync(join(env.QIJU_CHECKOUT, path));

/** The native program's replies. */
export const native = (commands) => execFileSync(env.QIJU, { input: commands, encoding: "utf8" }).trim().split("\n");

/** A page's blocks of code in one language. */
export const examples = (page, language) =>
  [...String(inCheckout(page)).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"))].map((found) => found[1]);
