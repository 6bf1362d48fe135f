type SheetRef = { project: number; id: number };

const project = (id: number) => `/projects/${id}`;
const sheet = (of: SheetRef) => `${project(of.project)}/sheets/${of.id}`;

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
  comparison: (of: SheetRef, before: number, after: number) => `${sheet(of)}/history/${before}/${after}`,
  playbook: (of: SheetRef) => `${sheet(of)}/playbook`,
  source: (of: SheetRef) => `${sheet(of)}/source`,
  importAgain: (of: SheetRef) => `${sheet(of)}/source/import`,
  history: (of: SheetRef) => `${sheet(of)}/history`,
  latestRun: (of: SheetRef) => `${sheet(of)}/runs`,
  run: (of: SheetRef, run: number) => `${sheet(of)}/runs/${run}`,
  result: (of: SheetRef, run: number, position: number) => `${sheet(of)}/runs/${run}/cases/${position}`,
};
