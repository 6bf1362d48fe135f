import { useQuery } from "@tanstack/react-query";
import { MousePointerClick, Repeat2 } from "lucide-react";
import { routinesQuery } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import type { Showing } from "../shell/paths";
import { LinkButton } from "../ui/Button";
import { Check, Field, SelectField, TextField } from "../ui/Field";
import { Fold, Section } from "../ui/Page";
import { Notice } from "../ui/states";
import { type Draft, edited, NO_STEPS, UNCONFIRMED } from "./draft";
import { ProofEditor } from "./ProofEditor";
import { BUILT_IN, Values } from "./Values";
import { WorkEditor } from "./WorkEditor";

type Props = {
  sheet: Api["Sheet"];
  draft: Draft;
  pathTo: (showing: Showing) => string;
  onChange: (draft: Draft) => void;
};

const CONFIRMATIONS = ["steps", "proof", "already_there"] as const;

export function RoutineForm({ sheet, draft, pathTo, onChange }: Props) {
  const { t, say } = useWords();
  const { routines = [], commands = [] } = useQuery(routinesQuery(sheet.id)).data ?? {};
  const { routine, take, observed, warnings } = draft;
  const change = (change: Partial<Api["Routine"]>) => onChange({ ...draft, routine: edited(routine, change) });
  const lookup = routine.already_there ?? { work: NO_STEPS, proof: [] };
  const confirmed = routine.confirmed ?? UNCONFIRMED;
  const others = routines.map((entry) => entry.routine.name).filter((name) => name !== routine.name);
  const hasSteps = routine.work.kind === "steps" && routine.work.steps.length > 0;

  return (
    <div className="loose narrow">
      {warnings.map((warning) => (
        <Notice key={warning.en} tone="warn">
          {say(warning)}
        </Notice>
      ))}
      <div className="stack tight">
        <Field label={t("routines.name")} value={routine.name} onChange={(name) => change({ name })} />
        <TextField
          label={t("routines.sentences")}
          rows={2}
          placeholder={t("routines.sentenceExample", { parameter: `{{${t("routines.parameterExample")}}}` })}
          value={routine.sentences?.join("\n")}
          onChange={(lines) => change({ sentences: lines.split("\n") })}
        />
      </div>
      <Section title={t("routines.work")} hint={t("routines.workHint", BUILT_IN)}>
        <div className="panel cell stack tight">
          <WorkEditor work={routine.work} commands={commands} onChange={(work) => change({ work })}>
            <LinkButton small icon={MousePointerClick} to={pathTo("show")}>
              {t(hasSteps ? "show.anew" : "show.it")}
            </LinkButton>
            {take && (
              <LinkButton small icon={Repeat2} to={pathTo("show-again")}>
                {t("show.again")}
              </LinkButton>
            )}
          </WorkEditor>
        </div>
      </Section>
      <Section title={t("routines.proof")} hint={t("routines.proofHint")}>
        <div className="panel cell stack tight">
          <ProofEditor
            work={routine.work}
            proof={routine.proof ?? []}
            observed={observed}
            onChange={(proof) => change({ proof })}
          />
        </div>
      </Section>
      <Values routine={routine} onChange={change} />
      <Check
        label={t("routines.writes")}
        hint={t("routines.writesHint")}
        checked={Boolean(routine.writes)}
        onChange={(writes) => onChange({ ...draft, routine: { ...routine, writes }, writesIsChosen: true })}
      />
      {routine.writes && (
        <>
          <Section title={t("routines.alreadyThere")} hint={t("routines.alreadyThereHint")}>
            <div className="panel divided">
              <div className="cell stack tight">
                <WorkEditor
                  work={lookup.work}
                  commands={commands}
                  onChange={(work) => change({ already_there: { ...lookup, work } })}
                />
              </div>
              <div className="cell stack tight">
                <ProofEditor
                  work={lookup.work}
                  proof={lookup.proof}
                  onChange={(proof) => change({ already_there: { ...lookup, proof } })}
                />
              </div>
            </div>
          </Section>
          <Section title={t("routines.confirm")} hint={t("routines.confirmHint")}>
            {CONFIRMATIONS.map((part) => (
              <Check
                key={part}
                label={t(`routines.confirmed.${part}`)}
                checked={confirmed[part]}
                onChange={(ticked) => change({ confirmed: { ...confirmed, [part]: ticked } })}
              />
            ))}
          </Section>
        </>
      )}
      {others.length > 0 && (
        <Fold title={t("routines.cleanUp")} open={Boolean(routine.clean_up)}>
          <SelectField
            label={t("routines.cleanUpWith")}
            value={routine.clean_up ?? ""}
            options={[["", t("routines.none")], ...others.map((name) => [name, name] as const)]}
            onChange={(name) => change({ clean_up: name || undefined })}
          />
        </Fold>
      )}
    </div>
  );
}
