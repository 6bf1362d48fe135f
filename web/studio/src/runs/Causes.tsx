import { useQuery } from "@tanstack/react-query";
import { causesQuery } from "../api/queries";
import { useWords } from "../i18n";
import { Section } from "../ui/Page";
import { Verdict } from "../ui/verdicts";

type Props = { run: number; chosen?: number; onChoose: (cause: number | undefined) => void };

/** Pressing a cause narrows the run's list to its cases. */
export function Causes({ run, chosen, onChoose }: Props) {
  const { t, say } = useWords();
  const causes = useQuery(causesQuery(run)).data ?? [];
  if (causes.length === 0) return null;
  return (
    <Section title={t("run.causes")}>
      <ul className="panel divided">
        {causes.map(({ id, text, verdict, cases }) => (
          <li key={id}>
            <button
              type="button"
              className="verdict-row linked cause"
              aria-pressed={id === chosen}
              onClick={() => onChoose(id === chosen ? undefined : id)}
            >
              <Verdict verdict={verdict} />
              <span className="verdict-case">{say(text)}</span>
              <span className="small muted">{t("counts.cases", { count: cases })}</span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
