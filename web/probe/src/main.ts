// Runs in every frame before the page's own scripts. It reports what is there, and never matches a name.

import { aim, aimThrough } from "./aim";
import { hookValidation } from "./bubbles";
import { beginTyping, enabled, focus, pick, select } from "./fields";
import { flushFlashes } from "./flashes";
import { idOf } from "./ids";
import { leaveForBlank } from "./leaving";
import { hookListeners } from "./listeners";
import { nextFrame, toJson } from "./native";
import { nearestListed, observe } from "./observe";
import { giveUp, isQuiet, quiet } from "./quiet";
import { refusalOfPage } from "./refusal";
import { hookRequests } from "./requests";
import { scrollIntoView, scrollPage, scrollToEdge } from "./scroll";
import { clearTab, restoreStorage, saveStorage } from "./storage";
import { hookTasks } from "./tasks";
import { hookTimers, noteInput } from "./timers";
import { elementOf, hookShadowRoots, hoveredElement } from "./tree";
import { hookSessionStorage, watchDocument, watchShadowRoot } from "./watch";
import { isFollowingUp, noteSnapshot } from "./work";

/** Nothing if the page has stirred since it was quiet, unless the driver has stopped waiting. */
function snapshot(regardless: boolean) {
  const refusal = refusalOfPage();
  if (refusal) return { url: location.href, title: "", viewport: [0, 0, 0, 0], nodes: [], frames: [], refusal };
  if (!regardless && !isQuiet()) return null;
  flushFlashes();
  noteSnapshot();
  return observe();
}

/** Nothing if the pointer is over a frame, whose own probe knows more. */
function hovered() {
  const element = hoveredElement();
  return element && !element.matches("iframe, frame") ? nearestListed(element) : null;
}

const methods = {
  aim,
  aimThrough,
  beginTyping,
  clearTab,
  enabled,
  focus,
  giveUp,
  hovered,
  isFollowingUp,
  leaveForBlank,
  nextFrame,
  pick,
  quiet,
  restoreStorage,
  saveStorage,
  scrollIntoView,
  scrollPage,
  scrollToEdge,
  select,
  snapshot,
};

const probe = {
  watchDocument,
  idOf,
  elementOf,
  async call(name: keyof typeof methods, args: unknown[]): Promise<string> {
    watchDocument();
    if (name.startsWith("scroll")) noteInput();
    return toJson(await Reflect.apply(methods[name], undefined, args));
  },
};

const installed: typeof probe | undefined = Reflect.get(window, "__rowcall");
if (!installed) {
  Object.defineProperty(window, "__rowcall", { value: probe });
  hookListeners();
  hookShadowRoots(watchShadowRoot);
  hookTimers();
  hookRequests();
  hookTasks();
  hookValidation();
  hookSessionStorage();
}
(installed ?? probe).watchDocument();
