import { queryOptions } from "@tanstack/react-query";
import { client, unwrap } from "./client";
import type { Api } from "./types";

/** A list that the server hands out a page at a time. */
export type List<Item> = {
  key: readonly unknown[];
  load: (paging: { offset: number; limit: number }) => Promise<{ total: number; items: Item[] }>;
};

export const PAGE_SIZE = 100;
const LARGEST_PAGE = 500;

export const pageQuery = <Item>(list: List<Item>, page: number) =>
  queryOptions({
    queryKey: [...list.key, page],
    queryFn: () => list.load({ offset: page * PAGE_SIZE, limit: PAGE_SIZE }),
  });

export const totalQuery = (list: List<unknown>) =>
  queryOptions({
    queryKey: [...list.key, "total"],
    queryFn: async () => (await list.load({ offset: 0, limit: 1 })).total,
  });

export async function loadAll<Item>(list: List<Item>) {
  const all: Item[] = [];
  for (;;) {
    const { total, items } = await list.load({ offset: all.length, limit: LARGEST_PAGE });
    all.push(...items);
    if (all.length >= total || items.length === 0) return all;
  }
}

type CaseFilter = { search?: string; readiness?: Api["Readiness"]; verdict?: Api["Verdict"] };

export const casesOf = (sheet: number, filter: CaseFilter): List<Api["Case"]> => ({
  key: ["sheet", sheet, "cases", filter],
  load: async (paging) => {
    const params = { path: { sheet }, query: { ...filter, ...paging } };
    const { total, cases } = await unwrap(client.GET("/api/sheets/{sheet}/cases", { params }));
    return { total, items: cases };
  },
});

export const runsOf = (sheet: number): List<Api["Run"]> => ({
  key: ["sheet", sheet, "runs"],
  load: async (query) => {
    const { total, runs } = await unwrap(
      client.GET("/api/sheets/{sheet}/runs", { params: { path: { sheet }, query } }),
    );
    return { total, items: runs };
  },
});

/** Trouble first. */
export const verdictsOf = (run: number, verdict?: Api["Verdict"], cause?: number): List<Api["RunCase"]> => ({
  key: ["run", run, "cases", { verdict, cause }],
  load: async (paging) => {
    const params = { path: { run }, query: { verdict, cause, trouble_first: true, ...paging } };
    const { total, cases } = await unwrap(client.GET("/api/runs/{run}/cases", { params }));
    return { total, items: cases };
  },
});

export const queueOf = (sheet: number): List<Api["Standing"]> => ({
  key: ["sheet", sheet, "review"],
  load: async (query) => {
    const { total, cases } = await unwrap(
      client.GET("/api/sheets/{sheet}/review", { params: { path: { sheet }, query } }),
    );
    return { total, items: cases };
  },
});

export const baselinesOf = (sheet: number): List<Api["Baseline"]> => ({
  key: ["sheet", sheet, "baselines"],
  load: async (query) => {
    const params = { path: { sheet }, query };
    const { total, baselines } = await unwrap(client.GET("/api/sheets/{sheet}/baselines", { params }));
    return { total, items: baselines };
  },
});

export const goldenOf = (sheet: number): List<Api["GoldenCase"]> => ({
  key: ["sheet", sheet, "golden"],
  load: async (query) => {
    const params = { path: { sheet }, query };
    const { total, cases } = await unwrap(client.GET("/api/sheets/{sheet}/golden", { params }));
    return { total, items: cases };
  },
});

export const loadVersions = (sheet: number, query: { offset?: number; limit: number }) =>
  unwrap(client.GET("/api/sheets/{sheet}/versions", { params: { path: { sheet }, query } }));

export const versionsOf = (sheet: number): List<Api["Version"]> => ({
  key: ["sheet", sheet, "versions"],
  load: async (paging) => {
    const { total, versions } = await loadVersions(sheet, paging);
    return { total, items: versions };
  },
});

export const compareRuns = (run: number, after: number, query: { offset?: number; limit: number }) =>
  unwrap(client.GET("/api/runs/{run}/comparison/{after}", { params: { path: { run, after }, query } }));

export const differencesOf = (before: number, after: number): List<Api["Compared"]> => ({
  key: ["comparison", before, after],
  load: async (paging) => {
    const { total, cases } = await compareRuns(before, after, paging);
    return { total, items: cases };
  },
});
