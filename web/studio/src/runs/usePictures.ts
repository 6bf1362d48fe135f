import { useEffect, useState } from "react";
import type { Api } from "../api/types";
import { useVisible } from "../ui/useVisible";

/** Each lane's newest picture. The server makes pictures only while this stream is open. */
export function usePictures(address: string) {
  const [pictures, setPictures] = useState<Record<number, string>>({});
  const visible = useVisible();
  useEffect(() => {
    if (!visible) return;
    const stream = new EventSource(address);
    stream.onmessage = ({ data }) => {
      const { lane, jpeg }: Api["LanePicture"] = JSON.parse(data);
      setPictures((before) => ({ ...before, [lane]: `data:image/jpeg;base64,${jpeg}` }));
    };
    return () => stream.close();
  }, [address, visible]);
  return pictures;
}
