import { type ReactNode, useRef } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Field, SelectField, TextField } from "../ui/Field";
import { Segments } from "../ui/Segments";
import { NO_STEPS } from "./draft";
import { StepsEditor } from "./StepsEditor";

type Work = Api["Work"];
type Props = { work: Work; commands: Api["DeclaredCommand"][]; onChange: (work: Work) => void; children?: ReactNode };

const KINDS = ["steps", "request", "command"] as const;
const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];

/** `children` are further ways to get steps. */
export function WorkEditor({ work, commands, onChange, children }: Props) {
  const { t } = useWords();
  // A look at another kind must not cost the steps that were recorded.
  const setAside = useRef<Record<Work["kind"], Work>>({
    steps: NO_STEPS,
    request: { kind: "request", method: "GET", url: "" },
    command: { kind: "command", name: "" },
  });
  return (
    <>
      <Segments
        label={t("work.kind")}
        value={work.kind}
        options={KINDS.map((kind) => [kind, t(`work.${kind}`)])}
        onChange={(kind) => {
          setAside.current[work.kind] = work;
          if (kind !== work.kind) onChange(setAside.current[kind]);
        }}
      />
      {work.kind === "steps" && (
        <StepsEditor steps={work.steps} onChange={(steps) => onChange({ ...work, steps })}>
          {children}
        </StepsEditor>
      )}
      {work.kind === "request" && (
        <>
          <div className="request-line">
            <SelectField
              label={t("work.method")}
              value={work.method}
              options={[...new Set([...METHODS, work.method])].map((method) => [method, method])}
              onChange={(method) => onChange({ ...work, method })}
            />
            <Field
              label={t("environment.address")}
              placeholder="/api/orders"
              value={work.url}
              onChange={(url) => onChange({ ...work, url })}
            />
          </div>
          <TextField
            label={t("work.headers")}
            rows={1}
            spellCheck={false}
            placeholder="Content-Type: application/json"
            value={work.headers?.join("\n") ?? ""}
            onChange={(lines) => onChange({ ...work, headers: lines.split("\n") })}
          />
          {(work.method !== "GET" || work.body) && (
            <TextField
              label={t("work.body")}
              rows={3}
              spellCheck={false}
              value={work.body ?? ""}
              onChange={(body) => onChange({ ...work, body })}
            />
          )}
        </>
      )}
      {work.kind === "command" && (
        <>
          {commands.length > 0 && (
            <SelectField
              label={t("work.command")}
              value={work.name}
              options={[
                ["", t("routines.none")],
                ...commands.map(({ name, parameters }) => [name, [name, ...parameters].join(" · ")] as const),
              ]}
              onChange={(name) => onChange({ ...work, name })}
            />
          )}
          <p className="small muted">{t(commands.length > 0 ? "work.commandHint" : "work.noCommands")}</p>
        </>
      )}
    </>
  );
}
