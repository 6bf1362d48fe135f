import { Link } from "wouter";
import type { Api } from "../api/types";
import { CaseName } from "../cases/CaseName";
import { useWords } from "../i18n";
import { paths } from "../shell/paths";
import { Check, Select } from "../ui/Field";
import { Section } from "../ui/Page";

/** For each step by its place, the place of the change that was picked. */
export type Picks = Record<number, number | undefined>;

type Props = { sheet: Api["Sheet"]; steps: Api["Elsewhere"][]; picks: Picks; onChange: (picks: Picks) => void };

/** The other steps that the same expected sentence follows. Each needs a proof of its own. */
export function Elsewhere({ sheet, steps, picks, onChange }: Props) {
  const { t, say } = useWords();
  return (
    <Section title={t("questions.elsewhere")} hint={t("questions.elsewhereHint")}>
      <ul className="panel divided">
        {steps.map(({ case: { run, case: row }, after, changes }, index) => {
          const change = changes[picks[index] ?? 0];
          const pick = (picked?: number) => onChange({ ...picks, [index]: picked });
          return (
            <li key={`${run} ${row.position} ${after}`} className="cell stack tight">
              <div>
                <Link className="link" to={paths.result(sheet, run, row.position)}>
                  <CaseName heading={row.heading} />
                </Link>
                <p className="small muted">{t("questions.after", { step: after })}</p>
              </div>
              {change ? (
                <Check
                  label={say(change.text)}
                  checked={picks[index] !== undefined}
                  onChange={(ticked) => pick(ticked ? 0 : undefined)}
                />
              ) : (
                <p className="muted">{t("questions.noChange")}</p>
              )}
              {changes.length > 1 && (
                <Select
                  label={`${t("questions.another")}: ${after}`}
                  value={String(picks[index] || 0)}
                  options={changes.map(({ text }, at) => [String(at), at ? say(text) : t("questions.another")])}
                  onChange={(at) => pick(at === "0" ? undefined : Number(at))}
                />
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
