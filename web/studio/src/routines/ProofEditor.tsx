import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { FormRows } from "../projects/FormRows";
import { Check, Field, SelectField } from "../ui/Field";
import { WRITTEN_PROOFS } from "./draft";
import { useMoveWords } from "./useMoveWords";

type Proof = Api["Proof"];
type Props = { work: Api["Work"]; proof: Proof[]; observed?: Api["Observed"][]; onChange: (proof: Proof[]) => void };

const WITHOUT_TEXT: Api["ProofKind"][] = ["dialog_closes", "rows_have_entry", "row_added", "row_removed", "is_about"];

export function ProofEditor({ work, proof, observed = [], onChange }: Props) {
  const { t, say } = useWords();
  const { nameOf } = useMoveWords();
  const ticked = proof.filter((one) => observed.some((change) => change.proof === one));
  const others = proof.filter((one) => !ticked.includes(one));
  // A reply is only text: it has no screen for a sentence to be about.
  const onScreen = work.kind === "steps";
  const kinds = WRITTEN_PROOFS.filter((kind) => onScreen || kind !== "sentence");
  return (
    <>
      {observed
        .filter((change) => onScreen || ticked.includes(change.proof))
        .map((change) => (
          <Check
            key={JSON.stringify(change.proof)}
            label={say(change.text)}
            checked={ticked.includes(change.proof)}
            onChange={(on) => onChange(on ? [...proof, change.proof] : proof.filter((one) => one !== change.proof))}
          />
        ))}
      <FormRows<Proof>
        rows={others}
        blank={() => ({ kind: "shows" })}
        addLabel={t("proof.add")}
        rowLabel={(position) => t("proof.at", { position })}
        onChange={(rows) => onChange([...ticked, ...rows])}
      >
        {({ kind, text, element }, change) => {
          const written = kinds.find((other) => other === kind);
          return (
            <>
              <SelectField
                label={t("proof.kind")}
                value={kind}
                options={(written ? kinds : [kind, ...kinds]).map((kind) => [
                  kind,
                  t(`proof.kinds.${kind}`, { element: nameOf(element) }),
                ])}
                onChange={(kind) => change({ kind, element: undefined })}
              />
              {(text || !WITHOUT_TEXT.includes(kind)) && (
                <Field
                  label={t(kind === "identifier" ? "routines.pattern" : "proof.text")}
                  placeholder={written && t(`proof.example.${written}`)}
                  value={text ?? ""}
                  onChange={(text) => change({ text })}
                />
              )}
            </>
          );
        }}
      </FormRows>
    </>
  );
}
