import { useState } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { en } from "../i18n/en";
import { ProposeRoles } from "../model/ProposeRoles";
import { Button } from "../ui/Button";
import { Check, Select } from "../ui/Field";
import { Section } from "../ui/Page";
import { useTyping } from "../ui/useTyping";
import { chosenRole, NO_CORRECTIONS, type Tab, tabChoice, withRole, withTab } from "./mapping";

const ROLES = Object.keys(en.role) as Api["ColumnRole"][];

/** Long enough to type a second digit before the tables are laid out anew. */
const TYPING_PAUSE_MILLIS = 600;

type Editing = { mapping: Api["Mapping"]; onChange: (mapping: Api["Mapping"]) => void };

export function MappingEditor({ layout, ...editing }: Editing & { layout: Api["Layout"] }) {
  const { t, say } = useWords();
  const [everyTab, setEveryTab] = useState(false);
  const { mapping, onChange } = editing;
  return (
    <div className="stack loose">
      <Section title={t("mapping.title")} hint={t("mapping.hint")}>
        {new Set(layout.tables.map(({ tab }) => tab)).size > 1 && (
          <Check label={t("mapping.everyTab")} checked={everyTab} onChange={setEveryTab} />
        )}
        {layout.tables.map((table, index) => (
          <TableColumns
            // biome-ignore lint/suspicious/noArrayIndexKey: a table has no identity but its place, and its header row is being edited.
            key={`${table.tab} ${index}`}
            table={table}
            startsOpen={index === 0}
            everyTab={everyTab}
            {...editing}
          />
        ))}
        {layout.tables.length === 0 && <p className="panel padded muted">{t("mapping.noTable")}</p>}
        {mapping.columns.length + mapping.tabs.length > 0 && (
          <div>
            <Button small onClick={() => onChange(NO_CORRECTIONS)}>
              {t("mapping.reset")}
            </Button>
          </div>
        )}
      </Section>
      {layout.skipped.length > 0 && (
        <Section title={t("mapping.skipped")}>
          <ul id="skipped" className="panel divided">
            {layout.skipped.map((skipped) => (
              <Skipped
                key={`${skipped.tab} ${skipped.rows?.first} ${skipped.reason.en}`}
                skipped={skipped}
                {...editing}
              />
            ))}
          </ul>
        </Section>
      )}
      {layout.notes.length > 0 && (
        <Section title={t("mapping.notes")}>
          <ul className="panel divided">
            {layout.notes.map((note) => (
              <li key={note.en} className="cell">
                {say(note)}
              </li>
            ))}
          </ul>
        </Section>
      )}
    </div>
  );
}

type TableProps = Editing & { table: Api["Table"]; startsOpen: boolean; everyTab: boolean };

function TableColumns({ table, startsOpen, everyTab, mapping, onChange }: TableProps) {
  const { t } = useWords();
  const [open, setOpen] = useState(startsOpen);
  const { tab } = table;
  return (
    <details className="panel" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {tab ?? t("mapping.table")} <span className="small muted">{t("counts.cases", { count: table.cases })}</span>
      </summary>
      {open && (
        <div className="divided">
          {table.columns.map(({ letter, header, samples, role }) => (
            <div key={letter} className="cell column" data-ignored={role === "ignored"}>
              <span className="small muted">{letter}</span>
              <div>
                <p className="clip">{header}</p>
                <p className="small muted clip">{samples.join(" · ")}</p>
              </div>
              <Select
                label={t("mapping.roleOf", { header })}
                value={chosenRole(mapping, tab, header) ?? role}
                options={ROLES.map((each) => [each, t(`role.${each}`)])}
                onChange={(chosen) => onChange(withRole(mapping, { tab: everyTab ? null : tab, header, role: chosen }))}
              />
            </div>
          ))}
          <ProposeRoles table={table} onPropose={(choices) => onChange(choices.reduce(withRole, mapping))} />
          <div className="cell spread">
            <HeaderRow tab={tab} found={table.header_row} mapping={mapping} onChange={onChange} />
            {tab && (
              <Button small onClick={() => onChange(withTab(mapping, tab, { include: false }))}>
                {t("mapping.exclude")}
              </Button>
            )}
          </div>
        </div>
      )}
    </details>
  );
}

function HeaderRow({ tab, found, mapping, onChange }: Editing & { tab: Tab; found?: number }) {
  const { t } = useWords();
  const choose = (row: string) => onChange(withTab(mapping, tab, { header_row: row ? Number(row) : null }));
  const [typed, setTyped] = useTyping(String(tabChoice(mapping, tab)?.header_row ?? ""), choose, TYPING_PAUSE_MILLIS);
  return (
    <label className="row small muted">
      {t("mapping.headerRow")}
      <input
        className="input header-row"
        type="number"
        min={0}
        max={9_999_999}
        placeholder={found?.toString()}
        value={typed}
        onChange={({ target }) => target.validity.valid && setTyped(target.value)}
      />
    </label>
  );
}

function Skipped({ skipped: { tab, rows, reason, text }, mapping, onChange }: Editing & { skipped: Api["Skipped"] }) {
  const { t, say } = useWords();
  const span =
    rows && (rows.first === rows.last ? t("common.row", { row: rows.first }) : t("mapping.rows", { ...rows }));
  const asked = !tab || tabChoice(mapping, tab)?.include;
  return (
    <li className="cell skipped">
      <div>
        <p className="facts">
          {tab && <span>{tab}</span>}
          <span>{span ?? t("mapping.wholeTab")}</span>
        </p>
        <p className="small muted">{say(reason)}</p>
        {text && <p className="small muted clip">“{text}”</p>}
      </div>
      {!rows &&
        (asked ? (
          <HeaderRow tab={tab} mapping={mapping} onChange={onChange} />
        ) : (
          <Button small onClick={() => onChange(withTab(mapping, tab, { include: true }))}>
            {t("mapping.include")}
          </Button>
        ))}
    </li>
  );
}
