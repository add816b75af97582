// The agent's Markdown, with no HTML, link or image. This is the only place where a string becomes markup.

import { MarkdownIt, unsafeHTML } from "../vendor/libraries.js";

const parser = new MarkdownIt("zero").enable([
  "emphasis",
  "entity",
  "escape",
  "list",
  "newline",
  "table",
  "blockquote",
]);

// The policy forbids the `style` with which the library aligns a column.
for (const cell of ["th", "td"]) {
  parser.renderer.rules[`${cell}_open`] = (tokens, at) =>
    tokens[at].attrGet("style") === "text-align:right" ? `<${cell} class="figure">` : `<${cell}>`;
}
// A wide table scrolls, also by keyboard.
parser.renderer.rules.table_open = () => '<table tabindex="0">';

/** @param {string} text */
export const markdown = (text) => unsafeHTML(parser.render(text));

/** @param {string} text */
export const inlineMarkdown = (text) => unsafeHTML(parser.renderInline(text));
