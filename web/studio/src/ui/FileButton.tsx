import { useRef } from "react";
import { Button } from "./Button";

type Props = { tone?: "primary"; busy?: boolean; onPick: (file: File) => void; children: string };

export function FileButton({ onPick, ...button }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) onPick(file);
          // Picking the same file again, after editing it, must count as a change.
          target.value = "";
        }}
      />
    </>
  );
}
