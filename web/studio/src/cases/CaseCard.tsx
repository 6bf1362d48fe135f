import "./cases.css";
import type { ReactNode } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { CaseName } from "./CaseName";
import { ReadingText } from "./ReadingText";

const PARTS = ["precondition", "steps", "data", "expected"] as const;

type Props = { testCase: Api["Case"]; before?: ReactNode; after?: ReactNode };

/** A row of the sheet: each sentence beside how it was read. */
export function CaseCard({ testCase, before, after }: Props) {
  const { t } = useWords();
  const {
    heading,
    flags,
    duplicate_of: original,
    role,
    priority,
    environment,
    recorded_result: recorded,
    note,
  } = testCase;
  const details = [
    role && `${t("role.role")}: ${role}`,
    priority && `${t("role.priority")}: ${priority}`,
    environment && `${t("role.environment")}: ${environment}`,
    recorded && `${t("role.result")}: ${t(`recorded.${recorded}`)}`,
    note && `${t("role.note")}: ${note}`,
  ].filter(Boolean);

  return (
    <article className="case" data-struck={flags.includes("struck")} aria-label={heading.title}>
      <div className="case-head">
        {before}
        <div className="case-name grow">
          <CaseName heading={heading} />
          {flags.map((flag) => (
            <span key={flag} className="tag">
              {t(`cases.${flag}`)}
            </span>
          ))}
          {original && (
            <span className="tag">
              {t("cases.duplicate", { place: [original.tab, t("common.row", { row: original.row })].join(" ").trim() })}
            </span>
          )}
        </div>
        {after}
      </div>
      <dl className="case-parts">
        {PARTS.filter((part) => testCase[part].length > 0).map((part) => (
          <div key={part} className="case-part">
            <dt className="small muted">{t(`role.${part}`)}</dt>
            <dd>
              {testCase[part].map((sentence, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: a cell may repeat a sentence, and their order is fixed.
                <Sentence key={index} sentence={sentence} />
              ))}
            </dd>
          </div>
        ))}
      </dl>
      {testCase.expected.length === 0 && <p className="small warn">{t("cases.noExpected")}</p>}
      {details.length > 0 && (
        <p className="facts small muted">
          {details.map((detail) => (
            <span key={detail}>{detail}</span>
          ))}
        </p>
      )}
    </article>
  );
}

/** Heads a list of cards. */
export function CaseColumns() {
  const { t } = useWords();
  return (
    <div className="case-columns small muted" aria-hidden>
      <p className="sentence">
        <span>{t("cases.written")}</span>
        <span className="readings">{t("cases.read")}</span>
      </p>
    </div>
  );
}

function Sentence({ sentence }: { sentence: Api["Sentence"] }) {
  const { t, say } = useWords();
  return (
    <div className="sentence">
      <p className="written" title={sentence.cell}>
        <Underlined text={sentence.text} words={sentence.unread} />
      </p>
      <div className="readings">
        {sentence.readings.map((reading, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a sentence may ask for the same step twice.
          <p key={index} className="reading" data-kind={reading.kind}>
            <ReadingText reading={reading} />
          </p>
        ))}
        {sentence.rewrite && (
          <p className="rewrite small">
            <span className="muted">{t("cases.rewrite")}</span> {say(sentence.rewrite)}
          </p>
        )}
      </div>
    </div>
  );
}

function Underlined({ text, words: [word, ...later] }: { text: string; words: string[] }): ReactNode {
  if (word === undefined) return text;
  const start = word ? text.indexOf(word) : -1;
  if (start < 0) return <Underlined text={text} words={later} />;
  return (
    <>
      <Underlined text={text.slice(0, start)} words={later} />
      <mark className="unread">{word}</mark>
      <Underlined text={text.slice(start + word.length)} words={later} />
    </>
  );
}
