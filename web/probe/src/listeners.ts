// Which elements react to the pointer, though nothing in their markup says so.

import { noteListener, noteListenerRemoved } from "./fallbacks";
import { hook } from "./native";

const PRESSES = new Set(["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"]);
const HANDLERS = new Set(["onclick", "ondblclick", "onmousedown", "onmouseup", "onpointerdown"]);
const REACT_HANDLERS = ["onClick", "onDoubleClick", "onMouseDown", "onMouseUp", "onPointerDown"];

const pressListeners = new WeakMap<object, Set<unknown>>();
const wheelListeners = new WeakSet<object>();
let reactProps: string | undefined;

export function hookListeners(): void {
  hook(EventTarget.prototype, "addEventListener", (proceed, [type, listener], target) => {
    if (target) noteListener(target, type, listener);
    if (target && PRESSES.has(type as string)) {
      pressListeners.set(target, (pressListeners.get(target) ?? new Set()).add(listener));
    } else if (target && (type === "wheel" || type === "mousewheel")) {
      wheelListeners.add(target);
    }
    return proceed();
  });
  hook(EventTarget.prototype, "removeEventListener", (proceed, [type, listener], target) => {
    noteListenerRemoved(target, type, listener);
    if (PRESSES.has(type as string)) pressListeners.get(target)?.delete(listener);
    return proceed();
  });
}

/** Scripted scrollbars move a box whose overflow is hidden. */
export function takesWheel(element: Element): boolean {
  return wheelListeners.has(element);
}

export function listens(element: Element, attributes: string[]): boolean {
  if (element === document.body) return false;
  const keys = Object.keys(element);
  if (!reactProps || !(reactProps in element)) {
    reactProps = keys.find((key) => /^__react(Props|EventHandlers)\$/.test(key)) ?? reactProps;
  }
  const props = reactProps && Reflect.get(element, reactProps);
  if (props && REACT_HANDLERS.some((name) => props[name])) return true;
  // React listens for a whole app on its root, and gives roots an empty `onclick`.
  if (keys.some((key) => /^(_reactListening|__reactContainer|_reactRootContainer)/.test(key))) return false;
  if (pressListeners.get(element)?.size) return !onlyDelegates(element, keys);
  // Reading a handler compiles its attribute, which may throw in the page's name.
  for (const name of attributes) if (HANDLERS.has(name)) return true;
  if (props) return false;
  const { onclick, ondblclick, onmousedown, onmouseup, onpointerdown } = element as HTMLElement;
  return Boolean(onclick ?? ondblclick ?? onmousedown ?? onmouseup ?? onpointerdown);
}

/** jQuery keeps, on the element, how many of its handlers are there for descendants. */
function onlyDelegates(element: Element, keys: string[]): boolean {
  const events = keys.map((key) => key.startsWith("jQuery") && Reflect.get(element, key)?.events).find(Boolean);
  const handlers = [...PRESSES].map((type) => events?.[type]).filter(Boolean);
  return handlers.length > 0 && handlers.every((list) => list.delegateCount === list.length);
}
