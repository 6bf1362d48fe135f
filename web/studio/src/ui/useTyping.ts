import { useEffect, useState } from "react";

/** What a field shows while `value` follows it only after a pause in the typing. */
export function useTyping(value: string, onPause: (typed: string) => void, pauseMillis: number) {
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => {
      onPause(typed);
      setTyped(undefined);
    }, pauseMillis);
    return () => clearTimeout(timer);
  }, [typed, onPause, pauseMillis]);
  return [typed ?? value, setTyped] as const;
}
