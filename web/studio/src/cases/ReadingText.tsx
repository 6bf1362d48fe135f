import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { ByModel } from "../model/ByModel";

/** How a sentence was read, and who said so if it was not the rules. */
export function ReadingText({ reading }: { reading: Api["Reading"] }) {
  const { t, say } = useWords();
  return (
    <>
      {say(reading.text)} <ByModel mark={reading.by_model} />
      {reading.taught && <span className="tag">{t("cases.taught")}</span>}
    </>
  );
}
