import { useEffect, useEffectEvent, useState } from "react";
import { isLive, queryClient, refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useVisible } from "../ui/useVisible";

export type Lane = { lane: number; position: number; heading: Api["CaseHeading"]; steps: number; stepsDone: number };

/** How much of the log to read again on joining: enough to learn which cases are under way. */
const EVENTS_REPLAYED = 500;
const REFRESH_MILLIS = 250;

function lanesAfter(lanes: Lane[], event: Api["RunEvent"]): Lane[] {
  switch (event.type) {
    case "run_started":
      return [];
    case "case_started":
      return [...lanes.filter(({ lane }) => lane !== event.lane), { ...event, stepsDone: 0 }].sort(
        (a, b) => a.lane - b.lane,
      );
    case "step_finished":
      return lanes.map((lane) => (lane.position === event.position ? { ...lane, stepsDone: event.step + 1 } : lane));
    case "case_finished":
      // The lane stays until its next case, so that the page does not jump between two cases.
      return lanes.map((lane) => (lane.position === event.case.position ? { ...lane, stepsDone: lane.steps } : lane));
    default:
      return lanes;
  }
}

/** Runs `task` now, and after any burst of further calls once more. */
function coalesced(task: () => Promise<unknown>) {
  let wanted = false;
  let running = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await task();
      await new Promise((resume) => setTimeout(resume, REFRESH_MILLIS));
    }
    running = false;
  };
}

/**
 * Follows a run's event stream while it lasts. Verdicts are always read back from the server, so the screen is the same
 * whether it watched the run from the start or joined late.
 */
export function useLiveRun(run: Api["Run"]) {
  const [lanes, setLanes] = useState<Lane[]>([]);
  const [connected, setConnected] = useState(true);
  const lastEvent = useEffectEvent(() => run.last_event);
  const visible = useVisible();
  const { id } = run;
  const live = isLive(run);

  useEffect(() => {
    if (!live || !visible) return;
    const refresh = coalesced(() => queryClient.invalidateQueries({ queryKey: ["run", id] }));
    const stream = new EventSource(`/api/runs/${id}/events?after=${Math.max(0, lastEvent() - EVENTS_REPLAYED)}`);
    stream.onerror = () => setConnected(false);
    stream.onopen = () => {
      setConnected(true);
      refresh();
    };
    stream.onmessage = ({ data }) => {
      const event: Api["RunEvent"] = JSON.parse(data);
      setLanes((before) => lanesAfter(before, event));
      if (event.type === "run_started" || event.type === "case_finished" || event.type === "notice") refresh();
      if (event.type === "run_finished") {
        stream.close();
        refreshAll();
      }
    };
    return () => {
      stream.close();
      // The run may have been seen to end before its last event came.
      refresh();
    };
  }, [id, live, visible]);

  return { lanes: live ? lanes : [], lost: live && !connected };
}
