import { useMutation, useQuery } from "@tanstack/react-query";
import { client, unwrap } from "../api/client";
import { filesQuery, refreshAll } from "../api/queries";
import { asBody } from "../api/uploads";
import { useWords } from "../i18n";
import { DeleteDialog } from "../ui/DeleteDialog";
import { FileButton } from "../ui/FileButton";
import { Section } from "../ui/Page";
import { Loaded, Problem } from "../ui/states";

const FILE = "/api/projects/{project}/files/{name}";

export function Files({ project }: { project: number }) {
  const { t, size } = useWords();
  const files = useQuery(filesQuery(project));
  const add = useMutation({
    mutationFn: (file: File) =>
      unwrap(client.PUT(FILE, { params: { path: { project, name: file.name.normalize() } }, ...asBody(file) })),
    onSuccess: refreshAll,
  });
  return (
    <Section title={t("project.files")} hint={t("project.filesHint")}>
      <Loaded query={files}>
        {(all) => (
          <ul className="panel divided">
            {all.map(({ name, bytes }) => (
              <li key={name} className="cell row">
                <span className="grow">{name}</span>
                <span className="small muted">{size(bytes)}</span>
                <DeleteDialog
                  compact
                  label={t("common.removeNamed", { name })}
                  name={name}
                  whatGoes={t("project.fileGoes")}
                  remove={() => unwrap(client.DELETE(FILE, { params: { path: { project, name } } }))}
                />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <Problem error={add.error} />
      <div>
        <FileButton busy={add.isPending} onPick={add.mutate}>
          {t("project.addFile")}
        </FileButton>
      </div>
    </Section>
  );
}
