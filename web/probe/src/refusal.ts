// Pages on which no case may go on.

const MOST_ELEMENTS = 200_000;

export function refusalOfPage(): "studio" | "too_large" | undefined {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (navigation?.serverTiming?.some(({ name }) => name === "rowcall-studio")) return "studio";
  return document.getElementsByTagName("*").length > MOST_ELEMENTS ? "too_large" : undefined;
}
