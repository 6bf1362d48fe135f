// The browser's own validation messages, which are drawn outside the document.

import { idOf } from "./ids";
import { hook, nextTask } from "./native";
import { report } from "./report";
import { hold } from "./work";

let silent = false;
let refused: { event: Event; field: HTMLInputElement }[] = [];

/** `checkValidity()` fires the same event as a refused submission, and shows nothing. */
export function hookValidation(): void {
  for (const { prototype } of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
    hook<{ checkValidity(): boolean }>(prototype, "checkValidity", (proceed) => {
      silent = true;
      try {
        return proceed();
      } finally {
        silent = false;
      }
    });
  }
}

export function noteInvalid(event: Event): void {
  if (silent || !event.isTrusted) return;
  refused.push({ event, field: event.target as HTMLInputElement });
  if (refused.length > 1) return;
  const { release } = hold("validation");
  // Only once the page's listeners have run is it known which field gets the bubble.
  nextTask().then(() => {
    const field = refused.find(({ event, field }) => !event.defaultPrevented && field.checkVisibility())?.field;
    refused = [];
    if (field) report({ bubble: { field: idOf(field), message: field.validationMessage } });
    release();
  });
}
