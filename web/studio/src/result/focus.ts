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

/** The claim that most needs a look, or else the last screen. */
export function firstFocus({ claims, screenshots }: Api["CaseResult"]): Focus {
  const places = claims.map(claimFocus);
  const worst = (["violated", "unknown", "holds"] as const).find((outcome) =>
    claims.some((claim) => claim.outcome === outcome),
  );
  return (
    places.find((focus, index) => focus && claims[index]?.outcome === worst) ?? {
      place: { screenshot: screenshots.length - 1 },
    }
  );
}
