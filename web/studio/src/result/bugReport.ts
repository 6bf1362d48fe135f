import type { Api } from "../api/types";
import type { useWords } from "../i18n";

/** Text from a sheet or a page must not become a link, an image or a heading in the tracker. */
const plain = (text: string) => text.replace(/[\\`*_[\]<>#|@~]/g, "\\$&").replace(/\s*\n\s*/g, " ");

/** A result in Markdown. */
export function bugReport(result: Api["CaseResult"], run: Api["Run"], { t, say, moment }: ReturnType<typeof useWords>) {
  const { heading, steps, claims, user } = result;
  const written = steps.flatMap(({ source }) => (source ? [source] : []));
  // One sentence may have become several steps.
  const sentences = written.filter(({ text }, index) => text !== written[index - 1]?.text);
  const unmet = claims.filter(({ outcome }) => outcome === "violated" || outcome === "unknown");
  const broken = steps.flatMap(({ requests }) => requests).filter((request) => request.broken);
  const section = (title: string, lines: string[], bullet = "-") =>
    lines.length > 0 ? [`### ${title}`, lines.map((line) => `${bullet} ${plain(line)}`).join("\n")] : [];
  const page = steps.findLast(({ page_url }) => page_url)?.page_url;
  return [
    `## ${plain([heading.id, heading.title].filter(Boolean).join(" "))}`,
    `${t(`verdict.${result.verdict}`)}: ${plain(say(result.reason))}`,
    ...section(
      t("role.steps"),
      sentences.map(({ text }) => text),
      "1.",
    ),
    ...section(
      t("result.expected"),
      unmet.map(({ expected }) => expected),
    ),
    ...section(
      t("result.observed"),
      unmet.map(({ observed }) => say(observed)),
    ),
    ...section(t("result.traffic"), [
      ...broken.map(({ status, method, url }) => `${status ?? t("result.noAnswer")} ${method} ${url}`),
      ...steps.flatMap(({ console_errors }) => console_errors),
    ]),
    ...section(t("role.environment"), [
      [run.environment_name, run.url].filter(Boolean).join(" "),
      ...(page ? [`${t("result.page")}: ${page}`] : []),
      ...(user ? [t("result.user", { user })] : []),
      `${t("run.title", { id: run.id })}, ${moment(result.finished_at)}`,
    ]),
  ].join("\n\n");
}
