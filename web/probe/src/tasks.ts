// Work that the browser does for the page off the main thread, and schedulers that cut work into slices.

import { hook, listen } from "./native";
import { currentCause, follow, hold, stir } from "./work";

const PATIENCE = 3000;

export function hookTasks(): void {
  // React renders in slices, with a message between each and the next.
  hook(MessagePort.prototype, "postMessage", stirring);

  awaitPromises(Blob.prototype, ["text", "arrayBuffer"]);
  awaitPromises(window, ["createImageBitmap"]);
  awaitPromises(window.Clipboard?.prototype, ["writeText", "write"]);
  awaitPromises(window.SubtleCrypto?.prototype, ["digest", "encrypt", "decrypt", "sign", "importKey", "deriveBits"]);

  for (const name of ["readAsText", "readAsDataURL", "readAsArrayBuffer", "readAsBinaryString"] as const) {
    hook(FileReader.prototype, name, (proceed, _args, reader) => {
      proceed();
      awaitEvent(reader, "file", ["loadend"]);
    });
  }
  hook<IDBFactory, EventTarget>(IDBFactory.prototype, "open", (proceed) =>
    awaitEvent(proceed(), "database", ["success", "error", "blocked"]),
  );
  hook<IDBDatabase, EventTarget>(IDBDatabase.prototype, "transaction", (proceed) =>
    awaitEvent(proceed(), "transaction", ["complete", "abort"]),
  );
}

function stirring(proceed: () => unknown): unknown {
  stir();
  return proceed();
}

function awaitPromises<Owner extends object>(owner: Owner | undefined, names: (keyof Owner & string)[]): void {
  if (!owner) return;
  for (const name of names) {
    hook<Owner, Promise<unknown>>(owner, name, (proceed) => {
      const cause = currentCause();
      const promise = proceed();
      return follow(promise, cause, cause.background ? () => undefined : hold(name, PATIENCE).release);
    });
  }
}

function awaitEvent(target: EventTarget, what: string, endings: string[]): EventTarget {
  if (currentCause().background) return target;
  const { release } = hold(what, PATIENCE);
  for (const type of endings) listen(target, type, release);
  return target;
}
