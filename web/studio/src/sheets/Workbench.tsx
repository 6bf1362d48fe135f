import "./sheets.css";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Api } from "../api/types";
import { CaseCard } from "../cases/CaseCard";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Section } from "../ui/Page";
import { Empty, Loading, Problem } from "../ui/states";
import { MappingEditor } from "./MappingEditor";
import { ReadinessCounts } from "./ReadinessCounts";

type Props = {
  /** Tells this content from any other in the cache. */
  contentKey: readonly unknown[];
  read: (mapping: Api["Mapping"]) => Promise<Api["Preview"]>;
  mapping: Api["Mapping"];
  onChange: (mapping: Api["Mapping"]) => void;
  /** The next action when the content cannot be read, or takes too long. */
  wayOut?: ReactNode;
  /** The action that keeps the result; `usable` once the preview is current and has cases. */
  confirm: (usable: boolean) => ReactNode;
  error: Error | null;
};

/** The mapping beside the cases that it gives, read again on every change. */
export function Workbench({ contentKey, read, mapping, onChange, wayOut, confirm, error }: Props) {
  const { t } = useWords();
  const query = useQuery({
    queryKey: ["preview", ...contentKey, mapping],
    queryFn: () => read(mapping),
    placeholderData: keepPreviousData,
    // Reading may mean sending a whole workbook, so it happens only when the content or the mapping changes.
    staleTime: "static",
  });
  // A mapping that the server refuses must leave the editor in place, or it could not be put right.
  const [preview, setPreview] = useState(query.data);
  if (query.data && query.data !== preview) setPreview(query.data);

  if (!preview) {
    const retry = (
      <Button small onClick={() => query.refetch()}>
        {t("common.retry")}
      </Button>
    );
    return query.error ? (
      <Problem error={query.error} action={wayOut ?? retry} />
    ) : (
      <Loading label={t("source.reading")}>{wayOut}</Loading>
    );
  }

  const { counts, layout, cases } = preview;
  return (
    <>
      <div className="workbench">
        <MappingEditor layout={layout} mapping={mapping} onChange={onChange} />
        <div className="preview" aria-busy={query.isFetching}>
          <Section
            title={t("mapping.preview")}
            hint={t(cases.length < counts.cases ? "mapping.previewOfFirst" : "mapping.previewHint", {
              count: cases.length,
            })}
          >
            {cases.length === 0 ? (
              <Empty title={t("mapping.noCases")} hint={t("mapping.noCasesHint")} />
            ) : (
              // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the keyboard must be able to scroll it.
              <ul className="panel divided preview-cases" tabIndex={0} aria-label={t("mapping.preview")}>
                {cases.map((each) => (
                  <li key={each.heading.key}>
                    <CaseCard testCase={each} />
                  </li>
                ))}
              </ul>
            )}
          </Section>
        </div>
      </div>
      <div className="action-bar">
        <Problem error={query.error ?? error} />
        <div className="spread">
          <p className="facts" role="status">
            <ReadinessCounts counts={counts} />
            {layout.skipped.length > 0 && (
              <a className="muted underlined" href="#skipped">
                {t("mapping.skippedCount", { count: layout.skipped.length })}
              </a>
            )}
          </p>
          <div className="row">{confirm(query.isSuccess && !query.isPlaceholderData && counts.cases > 0)}</div>
        </div>
      </div>
    </>
  );
}
