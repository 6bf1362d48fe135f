import { useMutation } from "@tanstack/react-query";
import { LogIn } from "lucide-react";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Modal, ModalActions } from "../ui/Modal";
import { Section } from "../ui/Page";
import { Notice, Problem } from "../ui/states";
import { useEnvironment } from "./EnvironmentPicker";

export function Accounts({ project }: { project: Api["Project"] }) {
  const { t } = useWords();
  const { chosen } = useEnvironment(project.id);
  return (
    <Section title={t("settings.accounts")}>
      {project.accounts.length === 0 && <p className="panel cell muted">{t("project.noAccounts")}</p>}
      <ul className="panel divided">
        {project.accounts.map((account) => (
          <Account key={`${chosen} ${account.role}`} project={project} account={account} environment={chosen} />
        ))}
      </ul>
    </Section>
  );
}

type Props = { project: Api["Project"]; account: Api["Account"]; environment: number };

function Account({ project, account: { role, user, by_hand }, environment }: Props) {
  const { t, say, moment } = useWords();
  const request = { params: { path: { project: project.id } }, body: { role, environment } };
  const test = useMutation({ mutationFn: () => unwrap(client.POST("/api/projects/{project}/sign-in/test", request)) });
  const open = useMutation({
    mutationFn: () => unwrap(client.POST("/api/projects/{project}/sign-in/window", request)),
  });
  const session = project.sessions.find((kept) => kept.user === user && kept.environment === environment);
  return (
    <li className="cell stack tight">
      <div className="spread">
        <p className="facts">
          <span>{role || user}</span>
          {role && role !== user && <span className="muted">{user}</span>}
          {by_hand && (
            <span className="small muted">
              {session ? t("signIn.kept", { time: moment(session.at) }) : t("signIn.notYet")}
            </span>
          )}
        </p>
        <div className="row">
          {by_hand && (
            <Button small icon={LogIn} busy={open.isPending} onClick={() => open.mutate()}>
              {t("signIn.byHand")}
            </Button>
          )}
          <Button small busy={test.isPending} onClick={() => test.mutate()}>
            {t(test.isPending ? "signIn.testing" : "signIn.test")}
          </Button>
        </div>
      </div>
      <Problem error={test.error ?? open.error} />
      {test.data &&
        (test.data.problem ? (
          <Notice tone="fail">{say(test.data.problem)}</Notice>
        ) : (
          <p className="small" role="status">
            {t("signIn.works")}
          </p>
        ))}
      {test.data?.picture && (
        <img
          className="sign-in-picture"
          src={`data:image/jpeg;base64,${test.data.picture}`}
          alt={t("signIn.picture")}
        />
      )}
      {open.isSuccess && <SignInWindow project={project.id} onClose={open.reset} />}
    </li>
  );
}

function SignInWindow({ project, onClose }: { project: number; onClose: () => void }) {
  const { t } = useWords();
  const params = { path: { project } };
  const keep = useMutation({
    mutationFn: () => unwrap(client.POST("/api/projects/{project}/sign-in/session", { params })),
    onSuccess: () => refreshAll().then(onClose),
  });
  const close = useMutation({
    mutationFn: () => client.DELETE("/api/projects/{project}/sign-in/window", { params }),
    onSettled: onClose,
  });
  return (
    <Modal title={t("signIn.byHand")} about={t("signIn.windowHint")} onClose={() => close.mutate()}>
      <Problem error={keep.error} />
      <ModalActions>
        <Button tone="primary" busy={keep.isPending} onClick={() => keep.mutate()}>
          {t("signIn.keep")}
        </Button>
      </ModalActions>
    </Modal>
  );
}
