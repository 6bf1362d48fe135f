import { useEffect, useState } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { useVisible } from "../ui/useVisible";
import { Mark } from "../ui/verdicts";
import type { Lane } from "./useLiveRun";

/** The server makes pictures only while this stream is open. */
function usePictures(run: number) {
  const [pictures, setPictures] = useState<Record<number, string>>({});
  const visible = useVisible();
  useEffect(() => {
    if (!visible) return;
    const stream = new EventSource(`/api/runs/${run}/pictures`);
    stream.onmessage = ({ data }) => {
      const { lane, jpeg }: Api["LanePicture"] = JSON.parse(data);
      setPictures((before) => ({ ...before, [lane]: jpeg }));
    };
    return () => stream.close();
  }, [run, visible]);
  return pictures;
}

export function Lanes({ run, lanes }: { run: number; lanes: Lane[] }) {
  const { t } = useWords();
  const pictures = usePictures(run);
  return (
    <ul className="lanes small" aria-label={t("run.underWay")}>
      {lanes.map(({ lane, heading, steps, stepsDone }) => (
        <li key={lane} className="lane">
          <div className="lane-picture">
            {pictures[lane] && (
              <img src={`data:image/jpeg;base64,${pictures[lane]}`} alt={t("run.lanePicture", { lane: lane + 1 })} />
            )}
          </div>
          <Mark tone="live">
            <span className="clip">{heading.title}</span>
          </Mark>
          <span className="muted">{t("run.step", { step: Math.min(stepsDone + 1, steps), steps })}</span>
        </li>
      ))}
    </ul>
  );
}
