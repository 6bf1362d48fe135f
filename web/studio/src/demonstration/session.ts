import { client, unwrap } from "../api/client";
import type { Api } from "../api/types";

type Gesture = Api["Gesture"];
type Listener = { onState: (state: Api["Demonstration"]) => void; onError: (error: Error) => void };

const LONGEST_BATCH = 200;

/** The server has one live browser, so all requests about it take turns: a late close must not hit the next one. */
let lastRequest: Promise<unknown> = Promise.resolve();
function inTurn<T>(request: () => Promise<T>) {
  const reply = lastRequest.then(request);
  lastRequest = reply.catch(() => {});
  return reply;
}

/** One gesture that does the work of both, where there is one. */
function merged(last: Gesture | undefined, next: Gesture): Gesture | undefined {
  if (last?.kind === "type" && next.kind === "type") return { ...next, text: last.text + next.text };
  if (last?.kind === "move" && next.kind === "move") return next;
  if (last?.kind === "scroll" && next.kind === "scroll") {
    return { ...next, right: last.right + next.right, down: last.down + next.down };
  }
}

export type Session = ReturnType<typeof openSession>;

/** Opens the live browser. Typed text may be a password: it stays out of the query cache, and only waits in the queue. */
export function openSession(sheet: number, input: Api["DemonstrationInput"], { onState, onError }: Listener) {
  const params = { path: { sheet } };
  const queue: Gesture[] = [];
  let isOpen = true;
  const report = (reply: Promise<Api["Demonstration"] | undefined>) =>
    reply.then(
      // A reply from before a choice would offer it again.
      (state) => isOpen && state && !queue.some(({ kind }) => kind === "choose" || kind === "attach") && onState(state),
      (error) => isOpen && onError(error),
    );
  const sendWaiting = async () => {
    const body = queue.splice(0, LONGEST_BATCH);
    if (body.length === 0) return;
    try {
      return await unwrap(client.POST("/api/sheets/{sheet}/demonstration/gestures", { params, body }));
    } catch (error) {
      // What followed was meant for a screen that never came.
      queue.length = 0;
      throw error;
    }
  };
  const drop = () => client.DELETE("/api/sheets/{sheet}/demonstration", { params, keepalive: true });

  report(inTurn(() => unwrap(client.POST("/api/sheets/{sheet}/demonstration", { params, body: input }))));
  addEventListener("pagehide", drop);
  return {
    send(gesture: Gesture) {
      if (!isOpen) return;
      const both = merged(queue.at(-1), gesture);
      if (both) queue.pop();
      queue.push(both ?? gesture);
      report(inTurn(sendWaiting));
    },
    finish() {
      // What is in the queue still goes first.
      isOpen = false;
      return inTurn(() => unwrap(client.POST("/api/sheets/{sheet}/demonstration/take", { params })));
    },
    close() {
      isOpen = false;
      queue.length = 0;
      removeEventListener("pagehide", drop);
      inTurn(drop);
    },
  };
}
