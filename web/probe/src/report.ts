// What the probe tells the driver unasked. `Report` in crates/browser/src/probe.rs reads it.

import type { Flash } from "./flashes";
import { toJson } from "./native";

type Report =
  | { background: string }
  | { flash: Flash }
  | { bubble: { field: number; message: string } }
  | { session_storage: string }
  | { clock: number }
  | "download";

export function report(message: Report): void {
  Reflect.get(window, "__rowcallReport")?.(toJson(message));
}
