import type { Api } from "../api/types";

export type Draft = {
  routine: Api["Routine"];
  /** The first demonstration, as it was recorded. */
  take?: Api["Take"];
  /** A ticked one's proof is in the routine as the same object, which tells it from one that was typed. */
  observed: Api["Observed"][];
  warnings: Api["Text"][];
  /** Until a person says whether it changes data, that follows from its work. */
  writesIsChosen: boolean;
};

export const NO_STEPS: Api["Work"] = { kind: "steps", steps: [] };
export const UNCONFIRMED: Api["Confirmed"] = { steps: false, proof: false, already_there: false };

export const draftOf = (routine: Api["Routine"]): Draft => ({
  routine,
  observed: [],
  warnings: [],
  writesIsChosen: true,
});

export function newDraft(sentence = ""): Draft {
  const routine = { name: sentence, sentences: [sentence], work: NO_STEPS, writes: false, confirmed: UNCONFIRMED };
  return { ...draftOf(routine), writesIsChosen: false };
}

/** A change takes back the confirmation of the part that it touches. */
export function edited(routine: Api["Routine"], change: Partial<Api["Routine"]>): Api["Routine"] {
  const { steps, proof, already_there } = routine.confirmed ?? UNCONFIRMED;
  const confirmed = {
    steps: steps && !("work" in change),
    proof: proof && !("proof" in change),
    already_there: already_there && !("already_there" in change),
  };
  return { ...routine, confirmed, ...change };
}

/** A demonstration takes the place of the work. What was typed as proof stays, as do ticks that it offers again. */
export function withTake(draft: Draft, take: Api["Take"]): Draft {
  const proof = (draft.routine.proof ?? []).flatMap((kept) => {
    if (!draft.observed.some(({ proof }) => proof === kept)) return kept;
    return take.changes.find(({ proof }) => JSON.stringify(proof) === JSON.stringify(kept))?.proof ?? [];
  });
  const routine = edited(draft.routine, {
    work: { kind: "steps", steps: take.steps },
    proof,
    outputs: take.outputs,
    signs: take.signs,
    writes: take.writes,
    already_there: take.already_there,
  });
  return { routine, take, observed: take.changes, warnings: [], writesIsChosen: false };
}

export function withAlignment(draft: Draft, { take, parameters, warnings }: Api["Alignment"]): Draft {
  const aligned = withTake(draft, take);
  return { ...aligned, routine: { ...aligned.routine, parameters }, take: draft.take, warnings };
}

const filled = (lines: string[] = []) => lines.map((line) => line.trim()).filter(Boolean);

export const WRITTEN_PROOFS = ["shows", "identifier", "sentence"] as const satisfies Api["ProofKind"][];

const tidyProof = (proof: Api["Proof"][] = []) =>
  proof.filter(({ kind, text }) => text?.trim() || !WRITTEN_PROOFS.some((written) => written === kind));

function tidyWork(work: Api["Work"]): Api["Work"] {
  if (work.kind === "request") return { ...work, headers: filled(work.headers) };
  if (work.kind === "command") return work;
  return { ...work, steps: work.steps.filter(({ act, text }) => act !== "sentence" || text?.trim()) };
}

/** The routine without the form's empty rows and hidden parts. */
export function tidy(routine: Api["Routine"]): Api["Routine"] {
  const lookup = routine.writes ? routine.already_there : undefined;
  const check = lookup && { work: tidyWork(lookup.work), proof: tidyProof(lookup.proof) };
  return {
    ...routine,
    name: routine.name.trim(),
    sentences: filled(routine.sentences),
    parameters: routine.parameters?.filter((parameter) => parameter.name || parameter.default),
    work: tidyWork(routine.work),
    proof: tidyProof(routine.proof),
    outputs: routine.outputs?.filter(({ name, pattern }) => name || pattern),
    already_there: check?.proof.length ? check : undefined,
  };
}
