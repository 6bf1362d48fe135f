// The browser's own functions, taken before the page or our hooks can replace them.

export const nativeTimeout = window.setTimeout.bind(window);
export const nativeClearTimeout = window.clearTimeout.bind(window);
export const nativeFrame = window.requestAnimationFrame.bind(window);
export const microtask = window.queueMicrotask.bind(window);
export const now = performance.now.bind(performance);
export const NativePromise = Promise;
const { stringify } = JSON;
const addListener = EventTarget.prototype.addEventListener;
const post = MessagePort.prototype.postMessage;

export const isTopFrame = window.parent === window;

/** Hears an event before the page's own listeners do. Adding the same listener again changes nothing. */
export function listen(target: EventTarget, type: string, listener: (event: Event) => void): void {
  addListener.call(target, type, listener, { capture: true, passive: true });
}

/** In a sandboxed frame the driver can still call the probe, but no listener, timer or frame callback ever runs. */
export const runsScripts = (() => {
  let heard = false;
  const target = new EventTarget();
  target.addEventListener("test", () => {
    heard = true;
  });
  target.dispatchEvent(new Event("test"));
  return heard;
})();

/** Replaces a method. A proxy keeps its name, length and native look, which libraries test for. */
export function hook<Owner extends object, Result = unknown>(
  owner: Owner,
  name: keyof Owner,
  replacement: (proceed: () => Result, args: unknown[], self: Owner) => unknown,
): void {
  const original = owner[name];
  if (typeof original !== "function") return;
  owner[name] = new Proxy(original, {
    apply: (target, self, args) => replacement(() => Reflect.apply(target, self, args), args, self),
  });
}

const channel = new MessageChannel();
const waiting: (() => void)[] = [];
channel.port1.onmessage = () => waiting.shift()?.();

/** Resolves after the tasks that are queued now. */
export function nextTask(): Promise<void> {
  return new NativePromise((resolve) => {
    waiting.push(resolve);
    post.call(channel.port2, 0);
  });
}

/** Resolves once a frame has been drawn. A frame that is out of sight draws none, so a timer stands in. */
export async function nextFrame(): Promise<void> {
  if (!runsScripts) return;
  await new NativePromise((resolve) => {
    nativeFrame(resolve);
    nativeTimeout(resolve, isTopFrame ? 500 : 40);
  });
  await nextTask();
}

/** JSON that survives old libraries that give arrays a `toJSON`. */
export function toJson(value: unknown): string {
  const arrays: unknown[] & { toJSON?: unknown } = Array.prototype;
  const { toJSON } = arrays;
  if (toJSON) delete arrays.toJSON;
  const json = stringify(value ?? null);
  if (toJSON) arrays.toJSON = toJSON;
  return json;
}
