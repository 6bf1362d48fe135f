// Focusing fields, and setting those that the keyboard cannot fill.

import type { Outcome } from "./aim";
import { isDisabled } from "./describe";
import { elementOf, encloses, focusedElement, isTag } from "./tree";

/** Their editors are drawn by the browser, and take keys in an order that depends on the locale. */
const PICKED = new Set(["date", "time", "datetime-local", "month", "week", "color", "range"]);
const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set;

function isTextField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return isTag(element, "textarea") || (isTag(element, "input") && element.matches(":read-write, [readonly]"));
}

function takesKeys(element: Element): boolean {
  return isTextField(element) || (element as HTMLElement).isContentEditable;
}

function announceChange(field: Element): void {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Sets a field that is not typed into, and tells whether it was one. */
export function pick(id: number, value: string): Outcome<boolean> {
  const field = elementOf(id);
  if (!field) return "detached";
  if (!isTag(field, "input") || !PICKED.has(field.type)) return { done: false };
  if (field.readOnly || isDisabled(field)) return "disabled";
  if (!field.checkVisibility({ visibilityProperty: true })) return "not_visible";
  field.focus();
  // The native setter goes round a framework's own, which would otherwise take the change for no change.
  setValue?.call(field, value);
  announceChange(field);
  return { done: true };
}

export function enabled(id: number): Outcome<null> {
  const element = elementOf(id);
  if (!element) return "detached";
  return isDisabled(element) ? "disabled" : { done: null };
}

/** After a click on a field: makes sure that keys will reach it, and selects what it holds if it is a plain one. */
export function beginTyping(id: number): Outcome<{ editor: boolean; empty: boolean; multiline: boolean }> {
  const element = elementOf(id);
  let field = focusedElement();
  // The click may hand the focus to a field that stands in for this one, as when a cell turns into its editor.
  if (element && !(field && takesKeys(field) && (!takesKeys(element) || encloses(field, element)))) {
    const inner = takesKeys(element) ? element : element.querySelector("input, textarea, [contenteditable]");
    ((inner ?? element) as HTMLElement).focus({ preventScroll: true });
    field = focusedElement();
  }
  if (!field || !takesKeys(field)) return element ? "disabled" : "detached";
  if (!isTextField(field)) return { done: { editor: true, empty: false, multiline: true } };
  field.select();
  // A code editor keeps its text apart from the field that takes its keys.
  const editor = isTag(field, "textarea") && (field !== element || !field.parentElement?.clientHeight);
  const empty = !editor && field.value === "" && !field.validity.badInput;
  return { done: { editor, empty, multiline: isTag(field, "textarea") } };
}

export function focus(id: number): Outcome<null> {
  const element = elementOf(id) as HTMLElement | undefined;
  if (!element) return "detached";
  if (isDisabled(element)) return "disabled";
  if (!element.checkVisibility({ visibilityProperty: true })) return "not_visible";
  const focused = focusedElement();
  if (focused && encloses(element, focused)) return { done: null };
  const focusable = "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]";
  const inner = element.matches(focusable) ? element : element.querySelector<HTMLElement>(focusable);
  (inner ?? element.closest<HTMLElement>(focusable) ?? element).focus();
  return { done: null };
}

/** In a list that takes several, the option is added to those already chosen. */
export function select(id: number, index: number): Outcome<null> {
  const list = elementOf(id);
  const option = list && isTag(list, "select") ? list.options[index] : undefined;
  if (!list || !option) return "detached";
  if (isDisabled(list) || option.matches(":disabled")) return "disabled";
  if (option.hidden || option.style.display === "none") return "not_visible";
  (list as HTMLElement).focus({ preventScroll: true });
  if (option.selected) return { done: null };
  option.selected = true;
  announceChange(list);
  return { done: null };
}
