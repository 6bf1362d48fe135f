import { BarController, BarElement, CategoryScale, Chart, LinearScale, Tooltip } from "chart.js";
import { useEffect, useEffectEvent, useRef } from "react";
import type { Api } from "../api/types";
import { useWords } from "../i18n";
import { VERDICTS } from "../ui/verdicts";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Tooltip);

const COLOURS = { fail: "--fail", error: "--error", needs_review: "--review", pass: "--pass" };

export default function Trend({ runs, onOpen }: { runs: Api["Run"][]; onOpen: (run: number) => void }) {
  const { t, moment } = useWords();
  const canvas = useRef<HTMLCanvasElement>(null);
  const open = useEffectEvent(onOpen);
  useEffect(() => {
    if (!canvas.current) return;
    const style = getComputedStyle(canvas.current);
    const token = (name: string) => style.getPropertyValue(name);
    Chart.defaults.font.family = style.fontFamily;
    Chart.defaults.color = token("--secondary");
    const chart = new Chart(canvas.current, {
      type: "bar",
      data: {
        labels: runs.map(({ id }) => id),
        datasets: VERDICTS.map((verdict) => ({
          label: t(`verdict.${verdict}`),
          data: runs.map(({ totals }) => totals[verdict]),
          backgroundColor: token(COLOURS[verdict]),
          maxBarThickness: 24,
        })),
      },
      options: {
        animation: false,
        maintainAspectRatio: false,
        interaction: { mode: "index" },
        scales: {
          x: { stacked: true, grid: { display: false }, ticks: { maxRotation: 0 } },
          y: {
            stacked: true,
            grid: { color: token("--hairline") },
            border: { display: false },
            ticks: { precision: 0, maxTicksLimit: 5 },
          },
        },
        plugins: {
          tooltip: {
            callbacks: {
              title: ([bar]) =>
                runs
                  .filter((_, index) => index === bar?.dataIndex)
                  .flatMap(({ id, created_at }) => [t("run.title", { id }), moment(created_at)]),
            },
          },
        },
        onClick: (_, [bar]) => {
          const run = bar && runs[bar.index];
          if (run) open(run.id);
        },
      },
    });
    return () => chart.destroy();
  }, [runs, t, moment]);
  return <canvas ref={canvas} role="img" aria-label={t("dashboard.trendOf", { count: runs.length })} />;
}
