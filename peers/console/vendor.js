// Writes console/vendor/ from the versions in package-lock.json, so that building the agent needs no Node.
// With --check it only compares.

import assert from "node:assert";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

process.chdir(import.meta.dirname);

const { outputFiles, metafile } = await build({
  entryPoints: ["libraries.js"],
  banner: { js: "// Written by peers/console/vendor.js. The licences are in LICENSES.txt." },
  bundle: true,
  format: "esm",
  legalComments: "none",
  metafile: true,
  minify: true,
  target: "es2022",
  write: false,
});

/** @param {string} folder */
function licence(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[sc]e/i.test(each));
  // Fluent's package has no licence file, and this project's own is the same.
  assert(file || license === "Apache-2.0", `${name} has no licence file`);
  const text = file ? readFileSync(`${folder}/${file}`, "utf8") : "https://www.apache.org/licenses/LICENSE-2.0";
  return `== ${name} ${version} (${license}) ==\n\n${text.trim()}\n`;
}

const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
const folders = inputs.flatMap(([path, { bytesInOutput }]) =>
  bytesInOutput ? (path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []) : [],
);
const files = {
  "libraries.js": outputFiles[0].text,
  "libraries.d.ts": 'export * from "../../peers/console/libraries.js";\n',
  "LICENSES.txt": [...new Set(folders)].sort().map(licence).join("\n"),
};

for (const [name, text] of Object.entries(files)) {
  const path = `../../console/vendor/${name}`;
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  assert(readFileSync(path, "utf8") === text, `${name} is out of date: run node peers/console/vendor.js`);
}
