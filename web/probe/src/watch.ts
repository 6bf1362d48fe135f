// Listens to the document for anything that settling or the record of an action needs to know.

import { noteInvalid } from "./bubbles";
import { leave, noteCandidate, noteMutations } from "./flashes";
import { hideIfLeaving } from "./leaving";
import { hook, listen, nativeTimeout } from "./native";
import { report } from "./report";
import { noteInput } from "./timers";
import { type Hold, hold, holds, pulse, stir, wake } from "./work";

/** How long pictures and frames may keep back the `load` event of a parsed document. */
const LOAD_PATIENCE = 3000;

interface NavigateEvent extends Event {
  downloadRequest: string | null;
  destination: { sameDocument: boolean };
}

const mutations = new MutationObserver((records) => {
  onChange();
  noteMutations(records);
});

let watched: Document | undefined;
let loading: Hold | undefined;

export function isLoading(): boolean {
  return loading !== undefined && holds.has(loading);
}

/** Safe to call again, which is needed: `document.open()` drops listeners, and a popup keeps its first window. */
export function watchDocument(): void {
  for (const type of ["pointerover", "pointerdown", "keydown", "input", "change"]) listen(window, type, onInput);
  for (const type of ["pointermove", "message", "hashchange", "popstate", "resize"]) listen(window, type, stir);
  listen(window, "scroll", onChange);
  listenWithin(window);
  const navigation: EventTarget | undefined = Reflect.get(window, "navigation");
  if (navigation) listen(navigation, "navigate", onNavigate);
  if (watched === document) return;
  watched = document;
  observe(document);
  awaitLoad();
}

export function watchShadowRoot(root: ShadowRoot): void {
  observe(root);
  listenWithin(root);
}

/** Session storage can only be emptied from a page of its origin, so the driver must know who used it. */
export function hookSessionStorage(): void {
  const property = Object.getOwnPropertyDescriptor(window, "sessionStorage");
  if (!property) return;
  let reported = false;
  hook(property, "get", (proceed) => {
    if (!reported) report({ session_storage: window.origin });
    reported = true;
    return proceed();
  });
  Object.defineProperty(window, "sessionStorage", property);
}

function observe(root: Node): void {
  mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** These events do not leave a shadow root. */
function listenWithin(root: EventTarget): void {
  listen(root, "invalid", noteInvalid);
  for (const type of ["transitionrun", "animationstart"]) listen(root, type, wake);
  for (const type of ["transitionend", "animationend"]) listen(root, type, onAnimationEnd);
}

function awaitLoad(): void {
  if (document.readyState === "complete") return;
  loading = hold("load");
  const { release } = loading;
  listen(document, "readystatechange", () => {
    // `load` is dispatched in the same task as the change to "complete".
    nativeTimeout(release, document.readyState === "complete" ? 0 : LOAD_PATIENCE);
    if (document.readyState !== "interactive") return;
    for (const message of document.querySelectorAll("[role=alert], [role=status], [aria-live]")) noteCandidate(message);
  });
}

function onInput({ type }: Event): void {
  if (type !== "pointerover") pulse.presses += 1;
  stir();
  noteInput();
}

function onChange(): void {
  pulse.changes += 1;
  stir();
}

function onAnimationEnd(event: Event): void {
  noteCandidate(event.target as Element);
}

function onNavigate(event: Event): void {
  const { downloadRequest, destination } = event as NavigateEvent;
  hideIfLeaving(event);
  stir();
  if (downloadRequest !== null) report("download");
  else if (!destination.sameDocument) leave();
}
