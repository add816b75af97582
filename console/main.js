// Signs in, then shows the view that the URL names.

import { listenToKeys } from "./keys.js";
import { open, page } from "./page.js";
import { placeOf } from "./route.js";
import { focus, redraw, show } from "./screen.js";
import { applyTheme, doorstep, shell } from "./shell.js";
import { signIn } from "./sign-in.js";
import { language, loadTexts } from "./texts.js";

function navigate() {
  const before = JSON.stringify(placeOf(page.route));
  open();
  redraw();
  // Whoever only picked another period stays in the picker.
  if (JSON.stringify(placeOf(page.route)) === before && document.activeElement?.closest(".toolbar")) return;
  scrollTo(0, 0);
  focus("h1");
}

applyTheme();
await loadTexts(language);
show(() => doorstep());
try {
  if (await signIn()) {
    open();
    show(shell);
    addEventListener("hashchange", navigate);
    listenToKeys();
  }
} catch (problem) {
  show(() => doorstep(/** @type {Error} */ (problem)));
}
