import { useSyncExternalStore } from "react";
import { useWords } from "../i18n";
import { Select } from "../ui/Field";
import { useProject } from "./useProject";

const OWN = 0;
const listeners = new Set<() => void>();
const storedAs = (project: number) => `rowcall.environment.${project}`;

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The environment in which this tab runs the project's sheets. A new tab starts in the project's own. */
export function useEnvironment(project: number) {
  const { t } = useWords();
  const others = useProject(project)?.environments ?? [];
  const all = [{ id: OWN, name: t("environment.own") }, ...others];
  const stored = Number(useSyncExternalStore(subscribe, () => sessionStorage.getItem(storedAs(project))));
  return {
    all,
    chosen: all.some(({ id }) => id === stored) ? stored : OWN,
    nameOf: (environment: number) => all.find(({ id }) => id === environment)?.name ?? t("environment.deleted"),
  };
}

export function EnvironmentPicker({ project }: { project: number }) {
  const { t } = useWords();
  const { all, chosen } = useEnvironment(project);
  if (all.length === 1) return null;
  return (
    <Select
      label={t("environment.choose")}
      value={String(chosen)}
      options={all.map(({ id, name }) => [String(id), name])}
      onChange={(id) => {
        sessionStorage.setItem(storedAs(project), id);
        for (const listener of listeners) listener();
      }}
    />
  );
}
