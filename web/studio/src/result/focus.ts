import type { Api } from "../api/types";
import type { Tone } from "../ui/verdicts";

/** What the picture shows, and the claim or step that asked for it. */
export type Focus = { place: Api["Place"]; tone?: Tone; claim?: number; step?: number };

export const OUTCOME_TONES: Record<Api["Outcome"], Tone> = {
  violated: "fail",
  unknown: "needs_review",
  holds: "pass",
  unchecked: "idle",
};

export const claimFocus = ({ place, outcome }: Api["ClaimResult"], claim: number): Focus | undefined =>
  place ? { place, tone: OUTCOME_TONES[outcome], claim } : undefined;

export function stepFocus({ target, screenshot }: Api["StepResult"], step: number): Focus | undefined {
  const place = target ?? (screenshot == null ? undefined : { screenshot });
  return place && { place, step };
}

/** Each step as it is about to act, and then what it led to. */
export const timeline = (steps: Api["StepResult"][]): Focus[] =>
  steps.flatMap(({ target, screenshot }, step) =>
    [target, screenshot == null ? null : { screenshot }].flatMap((place) => (place ? [{ place, step }] : [])),
  );

/** Where the timeline stands. A claim stands at the last moment that shows its screen. */
export function momentOf(moments: Focus[], { place, step }: Focus) {
  const isSame = (moment: Focus) =>
    moment.place.screenshot === place.screenshot &&
    (step === undefined || (moment.step === step && moment.place.rect === place.rect));
  const at = moments.findLastIndex(isSame);
  return at < 0 ? moments.length - 1 : at;
}

/** The claim that most needs a look, or else the last screen. */
export function firstFocus({ claims, screenshots }: Api["CaseResult"]): Focus {
  const places = claims.map(claimFocus);
  const worst = (["violated", "unknown", "holds"] as const).find((outcome) =>
    claims.some((claim) => claim.outcome === outcome),
  );
  return (
    places.find((focus, index) => focus && claims[index]?.outcome === worst) ?? {
      place: {
        screenshot: screenshots.findLastIndex(({ drawn }) => !drawn || screenshots.every((shot) => shot.drawn)),
      },
    }
  );
}
