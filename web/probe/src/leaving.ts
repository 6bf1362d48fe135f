// Ends a case's page in a way that keeps its process, and with it the scripts that were compiled for it.

let isLeaving = false;

/**
 * A blank page that the page itself goes to has its origin and opener policy. One that the browser goes to may need a
 * new process. False where the page has no origin to hand on.
 */
export function leaveForBlank(): boolean {
  isLeaving = window.origin.startsWith("http");
  if (isLeaving) location.replace("about:blank");
  return isLeaving;
}

/** The app could not cancel a navigation that the browser began, so it does not hear of this one. */
export function hideIfLeaving(navigation: Event): void {
  if (isLeaving) navigation.stopImmediatePropagation();
}
