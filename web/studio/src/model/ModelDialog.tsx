import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { en } from "../i18n/en";
import { Button } from "../ui/Button";
import { Check, Field, SelectField } from "../ui/Field";
import { Form } from "../ui/Form";
import { Modal, ModalActions } from "../ui/Modal";
import { Notice, Problem } from "../ui/states";
import { Mark } from "../ui/verdicts";

type Settings = Api["ModelSettings"];

const PROVIDERS = Object.keys(en.provider) as Api["Provider"][];
const LEVELS = ["", "low", "medium", "high"] as const;
const FIRST: Settings = { provider: "openai_responses", model: "", sends_screenshots: true };

export function ModelDialog({ status, onClose }: { status: Api["ModelStatus"]; onClose: () => void }) {
  const { t } = useWords();
  const [settings, setSettings] = useState(status.settings ?? FIRST);
  const [key, setKey] = useState("");
  const body = { settings, key: key || undefined };
  const done = () => refreshAll().then(onClose);
  const test = useMutation({ mutationFn: () => unwrap(client.POST("/api/model/test", { body })) });
  const connect = useMutation({ mutationFn: () => unwrap(client.PUT("/api/model", { body })), onSuccess: done });
  const disconnect = useMutation({ mutationFn: () => unwrap(client.DELETE("/api/model")), onSuccess: done });
  const change = (changed: Partial<Settings>) => {
    setSettings({ ...settings, ...changed });
    test.reset();
    connect.reset();
  };
  const isCodex = settings.provider === "codex";

  return (
    <Modal title={t("model.title")} about={t("model.about")} onClose={onClose}>
      <Form className="stack" onSubmit={() => connect.mutate()}>
        {status.fixed && <Notice tone="warn">{t("model.fixed")}</Notice>}
        <fieldset className="stack" disabled={status.fixed}>
          <SelectField
            label={t("model.provider")}
            value={settings.provider}
            options={PROVIDERS.map((provider) => [provider, t(`provider.${provider}`)])}
            onChange={(provider) => change({ provider, url: null })}
          />
          {isCodex ? (
            <p className="small muted">{t("model.codexHint")}</p>
          ) : (
            <>
              <Field
                label={t("model.url")}
                required={settings.provider === "compatible"}
                placeholder={settings.provider === "compatible" ? "http://localhost:11434/v1" : t("model.ownUrl")}
                value={settings.url ?? ""}
                onChange={(url) => change({ url })}
              />
              <Field
                label={t("model.key")}
                type="password"
                autoComplete="new-password"
                placeholder={status.has_key && settings.url === status.settings?.url ? t("model.keyKept") : undefined}
                value={key}
                onChange={(typed) => {
                  setKey(typed);
                  change({});
                }}
              />
            </>
          )}
          <div className="fields">
            <Field label={t("model.name")} required value={settings.model} onChange={(model) => change({ model })} />
            <SelectField
              label={t("model.reasoning")}
              value={settings.reasoning ?? ""}
              options={LEVELS.map((level) => [level, t(`reasoning.${level || "own"}`)])}
              onChange={(level) => change({ reasoning: level || null })}
            />
            <Field
              label={t("model.budget")}
              type="number"
              min={1}
              placeholder={t("model.noBudget")}
              value={settings.token_budget ?? ""}
              onChange={(typed) => change({ token_budget: typed ? Number(typed) : null })}
            />
            <Field
              label={t("model.deadline")}
              type="number"
              min={1}
              max={900}
              placeholder="90"
              value={settings.deadline_seconds ?? ""}
              onChange={(typed) => change({ deadline_seconds: typed ? Number(typed) : null })}
            />
          </div>
          <Check
            label={t("model.screenshots")}
            hint={t("model.screenshotsHint")}
            checked={settings.sends_screenshots}
            onChange={(sends_screenshots) => change({ sends_screenshots })}
          />
        </fieldset>
        <Problem error={connect.error ?? test.error ?? disconnect.error} />
        {test.data && <TestResult {...test.data} />}
        <div className="spread">
          <div className="row">
            {(status.settings || !status.fixed) && (
              <Button busy={test.isPending} onClick={() => test.mutate()}>
                {t(test.isPending ? "model.testing" : "model.test")}
              </Button>
            )}
            {status.settings && !status.fixed && (
              <Button tone="danger" busy={disconnect.isPending} onClick={() => disconnect.mutate()}>
                {t("model.disconnect")}
              </Button>
            )}
          </div>
          <ModalActions>
            {!status.fixed && (
              <Button tone="primary" type="submit" busy={connect.isPending}>
                {t(status.settings ? "common.save" : "model.connect")}
              </Button>
            )}
          </ModalActions>
        </div>
      </Form>
    </Modal>
  );
}

function TestResult({ problem, calls }: Api["ModelTest"]) {
  const { t, say, duration } = useWords();
  const call = calls.at(-1);
  if (problem) return <Notice tone="fail">{say(problem)}</Notice>;
  return (
    <p className="facts" role="status">
      <span>
        <Mark tone="pass">{t("model.answered")}</Mark>
      </span>
      {call?.named_model && <span className="muted">{call.named_model}</span>}
      {call && <span className="muted">{duration(call.millis)}</span>}
    </p>
  );
}
