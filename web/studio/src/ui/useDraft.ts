import { useState } from "react";

const drafts = new Map<string, unknown>();

/**
 * State that outlives its view, so that a half-filled form is still there on return. It is kept in memory only, since
 * it may hold passwords. Setting it to `undefined` goes back to `fallback`.
 */
export function useDraft<T>(key: string, fallback: T) {
  const [, rerender] = useState({});
  const set = (value: T | undefined) => {
    if (value === undefined) drafts.delete(key);
    else drafts.set(key, value);
    rerender({});
  };
  return [drafts.has(key) ? (drafts.get(key) as T) : fallback, set] as const;
}
