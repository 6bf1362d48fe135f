import { useEffect, useRef } from "react";
import { Refusal } from "../api/client";

/** The server's refusal of a form, if `error` is one. It moves focus to the field of `form` that shows it. */
export function useRefusal(error: Error | null) {
  const refusal = error instanceof Refusal ? error.detail : undefined;
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (refusal) form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [refusal]);
  return { refusal, form };
}
