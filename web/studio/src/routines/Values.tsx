import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { FormRows } from "../projects/FormRows";
import { Field } from "../ui/Field";
import { Fold } from "../ui/Page";

/** Given to a text as values, since the translations use the same braces for their own. */
export const BUILT_IN = { name: "{{name}}", today: "{{today}}", unique: "{{unique}}", case: "{{case}}" };

type Props = { routine: Api["Routine"]; onChange: (change: Partial<Api["Routine"]>) => void };

/** What a routine takes, and what it hands on. */
export function Values({ routine: { parameters = [], outputs = [] }, onChange }: Props) {
  const { t } = useWords();
  return (
    <Fold title={t("routines.values")} open={parameters.length + outputs.length > 0}>
      <p className="small muted">{t("routines.parametersHint", BUILT_IN)}</p>
      <FormRows<Api["Parameter"]>
        rows={parameters}
        blank={() => ({ name: "" })}
        addLabel={t("routines.addParameter")}
        rowLabel={(position) => t("routines.parameter", { position })}
        onChange={(parameters) => onChange({ parameters })}
      >
        {(parameter, change) => (
          <>
            <Field label={t("settings.valueName")} value={parameter.name} onChange={(name) => change({ name })} />
            <Field
              label={t("routines.default")}
              placeholder={t("common.optional")}
              value={parameter.default ?? ""}
              onChange={(value) => change({ default: value || undefined })}
            />
          </>
        )}
      </FormRows>
      <p className="small muted">{t("routines.outputsHint", BUILT_IN)}</p>
      <FormRows
        rows={outputs}
        blank={() => ({ name: "", pattern: "" })}
        addLabel={t("routines.addOutput")}
        rowLabel={(position) => t("routines.output", { position })}
        onChange={(outputs) => onChange({ outputs })}
      >
        {({ name, pattern }, change) => (
          <>
            <Field label={t("settings.valueName")} value={name} onChange={(name) => change({ name })} />
            <Field
              label={t("routines.pattern")}
              placeholder={t("proof.example.identifier")}
              value={pattern}
              onChange={(pattern) => change({ pattern })}
            />
          </>
        )}
      </FormRows>
    </Fold>
  );
}
