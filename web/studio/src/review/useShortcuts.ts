import { useEffect, useEffectEvent } from "react";

/** Keys are told by their place, such as `KeyA`, so that they work while the keyboard is set to Hangul. */
export function useShortcuts(actions: Record<string, () => void>) {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.code];
    const isTaken =
      event.target instanceof Element && event.target.closest("textarea, select, [role=dialog], [role=menu]");
    // A key that is held down must not decide one case after another.
    if (!action || isTaken || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
