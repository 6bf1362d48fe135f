import { useSyncExternalStore } from "react";

function subscribe(onChange: () => void) {
  document.addEventListener("visibilitychange", onChange);
  return () => document.removeEventListener("visibilitychange", onChange);
}

/** Whether this tab can be seen. A browser allows only six connections to a server, over all its tabs. */
export const useVisible = () => useSyncExternalStore(subscribe, () => !document.hidden);
