import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Section } from "../ui/Page";
import { Mark, type Tone } from "../ui/verdicts";

const TONES: Record<Api["Health"], Tone> = {
  ready: "pass",
  late: "needs_review",
  other_version: "fail",
  other_key: "fail",
};

const troubleFirst = (a: Api["WorkerStatus"], b: Api["WorkerStatus"]) =>
  Number(a.health === "ready") - Number(b.health === "ready") || a.name.localeCompare(b.name);

export function Workers({ workers }: { workers: Api["WorkerStatus"][] }) {
  const { t } = useWords();
  return (
    <Section title={t("fleet.workers")} hint={workers.length === 0 ? t("fleet.noWorkers") : undefined}>
      <ul className="panel divided">
        {workers.toSorted(troubleFirst).map(({ id, name, version, browser, tags, lanes, free_lanes, health }) => (
          <li key={id} className="cell">
            <p className="spread">
              <span className="strong">{name}</span>
              <Mark tone={TONES[health]}>{t(`fleet.health.${health}`)}</Mark>
            </p>
            <p className="facts small muted">
              <span>{t("fleet.lanes", { free: free_lanes, lanes })}</span>
              <span>Rowcall {version}</span>
              <span>{browser}</span>
              {tags.length > 0 && <span>{t("fleet.tags", { tags: tags.join(", ") })}</span>}
            </p>
            {health !== "ready" && <p className="small">{t(`fleet.cure.${health}`)}</p>}
          </li>
        ))}
      </ul>
    </Section>
  );
}
