type SheetRef = { project: number; id: number };

const project = (id: number) => `/projects/${id}`;
const sheet = (of: SheetRef) => `${project(of.project)}/sheets/${of.id}`;
const question = (of: SheetRef, id: string) => `${sheet(of)}/review/questions/${id}`;

/** A routine's editor has the live browser as a view of its own, for a first take and for a second. */
export type Showing = "show" | "show-again";
const showingPart = (showing?: Showing) => (showing ? `/${showing}` : "");

export const paths = {
  newProject: "/projects/new",
  project,
  settings: (id: number) => `${project(id)}/settings`,
  addSheet: (id: number) => `${project(id)}/sheets/new`,
  cases: sheet,
  dashboard: (of: SheetRef) => `${sheet(of)}/dashboard`,
  /** Where a sheet opens: there is nothing for its dashboard to show until it has run. */
  home: (of: SheetRef & { last_run?: unknown }) => (of.last_run ? `${sheet(of)}/dashboard` : sheet(of)),
  queue: (of: SheetRef) => `${sheet(of)}/review`,
  review: (of: SheetRef, run: number, position: number) => `${sheet(of)}/review/${run}/${position}`,
  approvals: (of: SheetRef) => `${sheet(of)}/review/approvals`,
  broken: (of: SheetRef) => `${sheet(of)}/review/broken`,
  questions: (of: SheetRef) => `${sheet(of)}/review/questions`,
  question,
  routineFor: (of: SheetRef, id: string, showing?: Showing) => `${question(of, id)}/routine${showingPart(showing)}`,
  answered: (of: SheetRef, runs: number[]) => `${sheet(of)}/review/answered/${runs.join("-")}`,
  comparison: (of: SheetRef, before: number, after: number) => `${sheet(of)}/history/${before}/${after}`,
  playbook: (of: SheetRef) => `${sheet(of)}/playbook`,
  routines: (of: SheetRef) => `${sheet(of)}/playbook/routines`,
  /** With no name, a new one. A name may hold a slash, so it goes in the query. */
  routine: (of: SheetRef, name?: string, showing?: Showing) =>
    `${sheet(of)}/playbook/routine${showingPart(showing)}${name ? `?${new URLSearchParams({ name })}` : ""}`,
  data: (of: SheetRef) => `${sheet(of)}/playbook/data`,
  versions: (of: SheetRef) => `${sheet(of)}/playbook/versions`,
  golden: (of: SheetRef) => `${sheet(of)}/playbook/golden`,
  release: (of: SheetRef) => `${sheet(of)}/playbook/release`,
  source: (of: SheetRef) => `${sheet(of)}/source`,
  importAgain: (of: SheetRef) => `${sheet(of)}/source/import`,
  history: (of: SheetRef) => `${sheet(of)}/history`,
  latestRun: (of: SheetRef) => `${sheet(of)}/runs`,
  run: (of: SheetRef, run: number) => `${sheet(of)}/runs/${run}`,
  matrix: (of: SheetRef, runs: number[]) => `${sheet(of)}/runs/matrix/${runs.join("-")}`,
  result: (of: SheetRef, run: number, position: number) => `${sheet(of)}/runs/${run}/cases/${position}`,
};
