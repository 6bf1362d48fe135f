import { useEffect, useRef } from "react";
import { Refusal } from "../api/client";

/** The server's refusal of a form, if `error` is one. It moves focus to the field of `form` that shows it. */
export function useRefusal(error: Error | null) {
  const refusal = error instanceof Refusal ? error.detail : undefined;
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (!refusal) return;
    const field = form.current?.querySelector<HTMLElement>("[aria-invalid=true]");
    // A field in a closed section cannot take focus.
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
  }, [refusal]);
  return { refusal, form };
}
