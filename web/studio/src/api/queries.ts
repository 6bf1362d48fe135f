import { QueryClient, queryOptions } from "@tanstack/react-query";
import { client, Refusal, unwrap } from "./client";
import type { Api } from "./types";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is on this machine, so being offline is no reason to hold a request back.
    queries: { networkMode: "always", retry: (failures, error) => !(error instanceof Refusal) && failures < 1 },
    mutations: { networkMode: "always" },
  },
});

/** Loads again whatever is on the screen, and marks the rest as out of date. */
export const refreshAll = () => queryClient.invalidateQueries();

export const isLive = (run?: Api["Run"] | null) => run?.state === "queued" || run?.state === "running";

export const LIVE_POLL_MILLIS = 1500;

/** Every project with its sheets: the shell needs them all for its switchers. */
export const projectsQuery = queryOptions({
  queryKey: ["projects"],
  queryFn: () => unwrap(client.GET("/api/projects")),
  refetchInterval: ({ state }) =>
    state.data?.some(({ sheets }) => sheets.some((sheet) => isLive(sheet.last_run))) && LIVE_POLL_MILLIS,
});

export const sheetQuery = (sheet: number) =>
  queryOptions({
    queryKey: ["sheet", sheet, "detail"],
    queryFn: () => unwrap(client.GET("/api/sheets/{sheet}", { params: { path: { sheet } } })),
  });

export const caseHistoryQuery = (sheet: number, key: string) =>
  queryOptions({
    queryKey: ["sheet", sheet, "history", key],
    queryFn: () =>
      unwrap(
        client.GET("/api/sheets/{sheet}/cases/{key}/history", {
          params: { path: { sheet, key }, query: { limit: 20 } },
        }),
      ),
  });

export const runQuery = (run: number) =>
  queryOptions({
    queryKey: ["run", run],
    queryFn: () => unwrap(client.GET("/api/runs/{run}", { params: { path: { run } } })),
  });

export const resultQuery = (run: number, position: number) =>
  queryOptions({
    queryKey: ["result", run, position],
    queryFn: () =>
      unwrap(
        client.GET("/api/runs/{run}/cases/{position}", { params: { path: { run, position }, query: { drawn: true } } }),
      ),
  });

export const driftQuery = (run: number, position: number) =>
  queryOptions({
    queryKey: ["result", run, position, "drift"],
    queryFn: () =>
      unwrap(client.GET("/api/runs/{run}/cases/{position}/drift", { params: { path: { run, position } } })),
  });

export const causesQuery = (run: number) =>
  queryOptions({
    queryKey: ["run", run, "causes"],
    queryFn: () => unwrap(client.GET("/api/runs/{run}/causes", { params: { path: { run } } })),
  });

export const dashboardQuery = (sheet: number, environment: number) =>
  queryOptions({
    queryKey: ["sheet", sheet, "dashboard", environment],
    queryFn: () =>
      unwrap(client.GET("/api/sheets/{sheet}/dashboard", { params: { path: { sheet }, query: { environment } } })),
  });

export const modelQuery = queryOptions({ queryKey: ["model"], queryFn: () => unwrap(client.GET("/api/model")) });

export const caseQuery = (sheet: number, key: string) =>
  queryOptions({
    queryKey: ["sheet", sheet, "case", key],
    queryFn: () => unwrap(client.GET("/api/sheets/{sheet}/cases/{key}", { params: { path: { sheet, key } } })),
  });

export const runUsageQuery = (run: number) =>
  queryOptions({
    queryKey: ["run", run, "usage"],
    queryFn: () => unwrap(client.GET("/api/runs/{run}/usage", { params: { path: { run } } })),
  });

export const projectUsageQuery = (project: number) =>
  queryOptions({
    queryKey: ["usage", project],
    queryFn: () => unwrap(client.GET("/api/projects/{project}/usage", { params: { path: { project } } })),
  });

export const questionsQuery = (sheet: number) =>
  queryOptions({
    queryKey: ["sheet", sheet, "questions"],
    queryFn: () => unwrap(client.GET("/api/sheets/{sheet}/questions", { params: { path: { sheet } } })),
  });

export const routinesQuery = (sheet: number) =>
  queryOptions({
    queryKey: ["sheet", sheet, "routines"],
    queryFn: () => unwrap(client.GET("/api/sheets/{sheet}/routines", { params: { path: { sheet } } })),
  });

export const filesQuery = (project: number) =>
  queryOptions({
    queryKey: ["files", project],
    queryFn: () => unwrap(client.GET("/api/projects/{project}/files", { params: { path: { project } } })),
  });

export const dataQuery = (sheet: number) =>
  queryOptions({
    queryKey: ["sheet", sheet, "data"],
    queryFn: () => unwrap(client.GET("/api/sheets/{sheet}/data", { params: { path: { sheet } } })),
  });

export const healsQuery = (sheet: number) =>
  queryOptions({
    queryKey: ["sheet", sheet, "heals"],
    queryFn: () => unwrap(client.GET("/api/sheets/{sheet}/heals", { params: { path: { sheet } } })),
  });

export const releaseQuery = (sheet: number) =>
  queryOptions({
    queryKey: ["sheet", sheet, "release"],
    queryFn: () => unwrap(client.GET("/api/sheets/{sheet}/release", { params: { path: { sheet } } })),
  });

export const scorecardQuery = (run: number) =>
  queryOptions({
    queryKey: ["run", run, "scorecard"],
    queryFn: () => unwrap(client.GET("/api/runs/{run}/scorecard", { params: { path: { run } } })),
  });

export const columnsQuery = (run: number, lang: Api["Tongue"]) =>
  queryOptions({
    queryKey: ["run", run, "columns", lang],
    queryFn: () => unwrap(client.GET("/api/runs/{run}/columns", { params: { path: { run }, query: { lang } } })),
    // An earlier copy may no longer line up with the sheet's rows.
    gcTime: 0,
  });

export const automationQuery = (sheet: number) =>
  queryOptions({
    queryKey: ["sheet", sheet, "automation"],
    queryFn: () => unwrap(client.GET("/api/sheets/{sheet}/automation", { params: { path: { sheet } } })),
  });

export const fleetQuery = queryOptions({ queryKey: ["fleet"], queryFn: () => unwrap(client.GET("/api/fleet")) });
