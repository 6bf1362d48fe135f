import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { client, unwrap } from "../api/client";
import { fleetQuery, queryClient } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { Field, SelectField } from "../ui/Field";
import { Form } from "../ui/Form";
import { Modal, ModalClose } from "../ui/Modal";
import { Fold, Section } from "../ui/Page";
import { Loaded, Notice, Problem, QueryProblem } from "../ui/states";
import { Workers } from "./Workers";

const POLL_MILLIS = 2000;
const KINDS = ["off", "host", "join"] as const satisfies Api["FleetInput"]["kind"][];

export default function FleetDialog({ onClose }: { onClose: () => void }) {
  const { t, say } = useWords();
  const fleet = useQuery({ ...fleetQuery, refetchInterval: POLL_MILLIS });
  return (
    <Modal wide title={t("fleet.title")} about={t("fleet.about")} onClose={onClose}>
      {fleet.isRefetchError && <QueryProblem query={fleet} />}
      <Loaded query={fleet}>
        {(status) => (
          <>
            <FleetForm status={status} />
            {status.problem && <Notice tone="fail">{say(status.problem)}</Notice>}
            {status.join_line && <JoinLine line={status.join_line} />}
            {status.url && !status.problem && <Workers workers={status.workers} />}
          </>
        )}
      </Loaded>
      <ModalClose />
    </Modal>
  );
}

type Draft = { kind: Api["FleetInput"]["kind"]; listen: string; url: string; key: string };

function draftOf({ url, listen }: Api["FleetStatus"]): Draft {
  const blank = { listen: "", url: "", key: "" };
  if (!url) return { ...blank, kind: "off" };
  return listen ? { ...blank, kind: "host", listen } : { ...blank, kind: "join", url };
}

function inputOf({ kind, listen, url, key }: Draft): Api["FleetInput"] {
  if (kind === "host") return { kind, listen: listen.trim() || null };
  return kind === "join" ? { kind, url, key } : { kind };
}

function FleetForm({ status }: { status: Api["FleetStatus"] }) {
  const { t } = useWords();
  const [edited, setEdited] = useState<Draft>();
  const draft = edited ?? draftOf(status);
  const saving = useMutation({
    mutationFn: () => unwrap(client.PUT("/api/fleet", { body: inputOf(draft) })),
    onSuccess: async (saved) => {
      await queryClient.cancelQueries(fleetQuery);
      queryClient.setQueryData(fleetQuery.queryKey, saved);
      setEdited(undefined);
    },
  });
  const change = (changes: Partial<Draft>) => setEdited({ ...draft, ...changes });

  return (
    <Form className="stack tight" onSubmit={() => saving.mutate()}>
      {status.is_fixed && <Notice tone="warn">{t("fleet.fixed")}</Notice>}
      <fieldset className="stack tight" disabled={status.is_fixed}>
        <SelectField
          label={t("fleet.where")}
          value={draft.kind}
          options={KINDS.map((kind) => [kind, t(`fleet.${kind}`)])}
          onChange={(kind) => change({ kind })}
        />
        {draft.kind === "host" && (
          <Fold title={t("settings.advanced")}>
            <Field
              label={t("fleet.listen")}
              hint={t("fleet.listenHint")}
              placeholder="0.0.0.0:4222"
              value={draft.listen}
              onChange={(listen) => change({ listen })}
            />
          </Fold>
        )}
        {draft.kind === "join" && (
          <div className="fields">
            <Field
              label={t("fleet.url")}
              required
              placeholder="nats://HOST:4222"
              value={draft.url}
              onChange={(url) => change({ url })}
            />
            <Field
              label={t("fleet.key")}
              hint={t("fleet.keyHint")}
              type="password"
              autoComplete="new-password"
              value={draft.key}
              onChange={(key) => change({ key })}
            />
          </div>
        )}
      </fieldset>
      <Problem error={saving.error} />
      {!status.is_fixed && (
        <div>
          <Button tone={edited ? "primary" : "plain"} type="submit" busy={saving.isPending} unready={!edited}>
            {t("common.save")}
          </Button>
        </div>
      )}
    </Form>
  );
}

function JoinLine({ line }: { line: string }) {
  const { t } = useWords();
  return (
    <Section title={t("fleet.line")} hint={t("fleet.lineHint")}>
      <div className="panel cell row">
        <code className="grow small">{line}</code>
        <CopyButton small text={() => line}>
          {t("common.copy")}
        </CopyButton>
      </div>
    </Section>
  );
}
