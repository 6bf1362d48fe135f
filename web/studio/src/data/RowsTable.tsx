// biome-ignore-all lint/suspicious/noArrayIndexKey: rows may repeat, and their order is fixed.
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Section } from "../ui/Page";

export function RowsTable({ table: { name, columns, rows, total, added, cases } }: { table: Api["DataTable"] }) {
  const { t } = useWords();
  return (
    <Section title={name} hint={`${t("data.rows", { count: total })} · ${t("data.repeats", { count: cases })}`}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div className="panel data-rows" tabIndex={0}>
        <table aria-label={name}>
          <thead className="small muted">
            <tr>
              <td />
              {columns.map((column, index) => (
                <th key={index}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                <td className="small muted">
                  {index + 1} {index >= total - added && <span className="tag">{t("data.added")}</span>}
                </td>
                {row.map((cell, index) => (
                  <td key={index}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {total > rows.length && <p className="cell muted">{t("common.more", { count: total - rows.length })}</p>}
      </div>
    </Section>
  );
}
