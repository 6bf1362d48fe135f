import type { Api } from "../api/types";

type Mapping = Api["Mapping"];
/** A text file has no tabs. In a column's choice, no tab means every tab. */
export type Tab = string | null | undefined;

export const NO_CORRECTIONS: Mapping = { columns: [], tabs: [] };

const isSameTab = (a: Tab, b: Tab) => (a ?? null) === (b ?? null);

export const tabChoice = (mapping: Mapping, tab: Tab) => mapping.tabs.find((choice) => isSameTab(choice.tab, tab));

export function chosenRole(mapping: Mapping, tab: Tab, header: string) {
  const named = mapping.columns.filter((choice) => choice.header === header);
  return (named.find((choice) => isSameTab(choice.tab, tab)) ?? named.find((choice) => !choice.tab))?.role;
}

export function withRole(mapping: Mapping, choice: Api["ColumnChoice"]): Mapping {
  const isReplaced = (old: Api["ColumnChoice"]) =>
    old.header === choice.header && (!choice.tab || old.tab === choice.tab);
  return { ...mapping, columns: [...mapping.columns.filter((old) => !isReplaced(old)), choice] };
}

export function withTab(mapping: Mapping, tab: Tab, change: Omit<Api["TabChoice"], "tab">): Mapping {
  const others = mapping.tabs.filter((choice) => !isSameTab(choice.tab, tab));
  return { ...mapping, tabs: [...others, { ...tabChoice(mapping, tab), tab, ...change }] };
}
