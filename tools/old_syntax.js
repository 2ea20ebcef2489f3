// Fails if a script of the page has syntax that a television's Chromium 68 cannot read, such as `?.` or `??`.
//
//   node tools/old_syntax.js FOLDER
//
// tsc objects to library functions that are too recent, but takes any syntax.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "acorn";

/** Later than ES2018, and yet in Chromium 68: each with something of ES2018 to be read in its place. */
const ALLOWED = [
  [/\bcatch\s*\{/g, "catch (_) {"],
  [/\bimport\.meta\b/g, "import_meta"],
  [/\bimport\(/g, "import_("],
];

function* scripts(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* scripts(path);
    else if (path.endsWith(".js")) yield path;
  }
}

for (const path of scripts(process.argv[2])) {
  const source = ALLOWED.reduce((text, [late, old]) => text.replace(late, old), readFileSync(path, "utf8"));
  try {
    parse(source, { ecmaVersion: 2018, sourceType: "module" });
  } catch (error) {
    console.error(`${path}: ${error.message}: Chromium 68 reads no syntax later than ES2018`);
    process.exitCode = 1;
  }
}
