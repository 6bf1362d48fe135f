import { useMutation, useQuery } from "@tanstack/react-query";
import { client, unwrap } from "../api/client";
import { refreshAll } from "../api/queries";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { Button } from "../ui/Button";
import { Check, Field } from "../ui/Field";
import { Section } from "../ui/Page";
import { Loaded, Problem } from "../ui/states";
import { useDraft } from "../ui/useDraft";

type Values = Api["BoundaryRow"]["values"];

/** Suggested rows. None runs until a person has ticked and added it. */
export function Boundaries({ sheet }: { sheet: Api["Sheet"] }) {
  const { t, say } = useWords();
  const params = { path: { sheet: sheet.id } };
  const suggested = useQuery({
    queryKey: ["sheet", sheet.id, "boundaries"],
    queryFn: () => unwrap(client.GET("/api/sheets/{sheet}/data/boundaries", { params })),
  });
  const [ticked, setTicked] = useDraft<Record<string, Values | undefined>>(`boundaries ${sheet.id}`, {});
  const keyOf = (row: Api["BoundaryRow"]) => JSON.stringify(row);
  const chosen = (suggested.data ?? []).map((row) => ticked[keyOf(row)]).filter((values) => values !== undefined);
  const add = useMutation({
    mutationFn: () => unwrap(client.POST("/api/sheets/{sheet}/data/added", { params, body: chosen })),
    onSuccess: () => refreshAll().then(() => setTicked(undefined)),
  });

  const suggestion = (row: Api["BoundaryRow"]) => {
    const values = ticked[keyOf(row)];
    const change = (values?: Values) => setTicked({ ...ticked, [keyOf(row)]: values });
    return (
      <li key={keyOf(row)} className="cell stack tight">
        <Check
          label={`${row.column}: ${row.values[row.column] || t("data.blank")}`}
          hint={say(row.why)}
          checked={Boolean(values)}
          onChange={(on) => change(on ? row.values : undefined)}
        />
        {values && (
          <div className="fields">
            {Object.entries(values).map(([column, value]) => (
              <Field
                key={column}
                label={column}
                value={value}
                onChange={(text) => change({ ...values, [column]: text })}
              />
            ))}
          </div>
        )}
      </li>
    );
  };
  return (
    <Section title={t("data.boundaries")} hint={t("data.boundariesHint")}>
      <Loaded query={suggested}>
        {(rows) =>
          rows.length === 0 ? (
            <p className="panel cell muted narrow">{t("data.noBoundaries")}</p>
          ) : (
            <>
              <ul className="panel divided narrow">{rows.map(suggestion)}</ul>
              <Problem error={add.error} />
              <div>
                <Button unready={chosen.length === 0} busy={add.isPending} onClick={() => add.mutate()}>
                  {t("data.add", { count: chosen.length })}
                </Button>
              </div>
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
