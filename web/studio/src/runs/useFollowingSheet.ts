import { useEffect, useRef } from "react";
import { queryClient } from "../api/queries";
import type { Api } from "../api/types";

/** Keeps a sheet's lists in step with its latest run while that goes on in the background. */
export function useFollowingSheet({ id, last_run: run }: Api["Sheet"]) {
  const progress = `${run?.id} ${run?.last_event}`;
  const seen = useRef(progress);
  useEffect(() => {
    if (seen.current !== progress) queryClient.invalidateQueries({ queryKey: ["sheet", id] });
    seen.current = progress;
  }, [id, progress]);
}
