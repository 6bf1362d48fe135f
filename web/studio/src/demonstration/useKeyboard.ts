import { type ComponentProps, type KeyboardEvent, useRef } from "react";
import type { Api } from "../api/types";
import type { Send } from "./LiveBrowser";

const PAUSE_MILLIS = 500;
/** The code of a key that an input method has taken. */
const COMPOSING = 229;
const NAMED_KEY = /^(Enter|Tab|Escape|Backspace|Delete|Home|End|Page(Up|Down)|Arrow\w+|F\d+)$/;

/** The name of a key that types nothing. Letters go by position, so that shortcuts work while the keyboard types Hangul. */
function nameOf(event: KeyboardEvent) {
  // Some layouts type with Control and Alt together.
  const control = (event.ctrlKey || event.metaKey) && !event.altKey;
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.match(/^Key(\w)$/)?.[1];
  const key = NAMED_KEY.test(event.key) ? event.key : control && letter?.toLowerCase();
  return key && [control && "Control", event.altKey && "Alt", event.shiftKey && "Shift", key].filter(Boolean).join("+");
}

/** Passes on what is typed into a hidden text field, which is the only place where an input method works. */
export function useKeyboard(send: Send, leave: () => void) {
  const ref = useRef<HTMLTextAreaElement>(null);
  const composing = useRef(false);
  const pause = useRef<number>(undefined);
  const forget = () => {
    if (ref.current && !composing.current) ref.current.value = "";
  };
  const typed = (gesture: Api["Gesture"]) => {
    send(gesture);
    clearTimeout(pause.current);
    pause.current = setTimeout(() => {
      forget();
      if (!composing.current) send({ kind: "look" });
    }, PAUSE_MILLIS);
  };

  const field: ComponentProps<"textarea"> = {
    ref,
    onKeyDown(event) {
      if (event.nativeEvent.isComposing || event.keyCode === COMPOSING) return;
      const key = nameOf(event);
      if (!key || key === "Control+v" || key === "Control+Shift+v") return;
      event.preventDefault();
      if (key === "Control+m") leave();
      else typed({ kind: "key", key });
    },
    onInput({ nativeEvent }) {
      const { inputType, data } = nativeEvent as InputEvent;
      if (inputType !== "insertText" || composing.current) return;
      if (data) typed({ kind: "type", text: data });
      forget();
    },
    onPaste(event) {
      event.preventDefault();
      typed({ kind: "type", text: event.clipboardData.getData("text/plain") });
    },
    onCompositionStart() {
      composing.current = true;
    },
    onCompositionUpdate: ({ data }) => typed({ kind: "compose", text: data, done: false }),
    // The field is emptied at the pause: doing it now would break the next syllable, which has already begun.
    onCompositionEnd({ data }) {
      composing.current = false;
      typed({ kind: "compose", text: data, done: true });
    },
  };
  const take = () => {
    // Losing focus ends a composition, as a click does in any page.
    if (composing.current) ref.current?.blur();
    ref.current?.focus({ preventScroll: true });
  };
  return { field, take };
}
