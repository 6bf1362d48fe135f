// What an element's markup and state say about it.

import { idOf } from "./ids";
import { hintsOf, labelOf, referenced, titleOf } from "./names";
import { type PageNode, Trait } from "./node";
import { collapse, isTag } from "./tree";

/** The trait that an attribute gives when it is there and not "false". */
const ARIA_TRAITS = new Map([
  ["aria-disabled", Trait.Disabled],
  ["aria-readonly", Trait.ReadOnly],
  ["aria-required", Trait.Required],
  ["aria-invalid", Trait.Invalid],
  ["aria-checked", Trait.Checked],
  ["aria-pressed", Trait.Checked],
  ["aria-selected", Trait.Selected],
  ["aria-current", Trait.Selected],
  ["aria-expanded", Trait.Expanded],
  ["aria-modal", Trait.Modal],
  ["aria-live", Trait.Live],
  ["aria-busy", Trait.Busy],
  ["aria-haspopup", Trait.HasPopup],
]);
const DENIALS = new Set(["", "false", "off", "mixed", "undefined", "null"]);
const VALUELESS = new Set(["checkbox", "radio", "image"]);

/** Most elements of a page are of these tags and have no other attributes, so there is little to ask them. */
const PLAIN_TAGS = new Set("div span p li ul ol td th tr tbody thead table b i em strong small h1 h2 h3 h4".split(" "));
const isPlain = (name: string) => name === "class" || name === "style" || name === "id";

export function describe(
  node: PageNode,
  element: Element,
  attributes: string[],
  labels: Element[] | undefined,
  picture?: string,
): void {
  const hasPlainAttributes = attributes.every(isPlain);
  node.hints = hintsOf(element, attributes, picture) || undefined;
  if (hasPlainAttributes && PLAIN_TAGS.has(node.tag ?? "")) return;
  node.label = labelOf(element, labels) || undefined;
  if (!hasPlainAttributes) {
    describeAttributes(node, element, attributes);
    describeToggle(node, element, attributes);
  }
  describeState(node, element);
}

export function isEditorRoot(element: Element): boolean {
  if (element === document.body && document.designMode === "on") return true;
  if (!element.hasAttribute("contenteditable")) return false;
  return (element as HTMLElement).isContentEditable && !element.parentElement?.isContentEditable;
}

export function isDisabled(element: Element): boolean {
  return element.closest(":disabled:not(fieldset), [aria-disabled=true]") !== null;
}

export function masked(text: string): string {
  return "•".repeat([...text].length);
}

function describeAttributes(node: PageNode, element: Element, attributes: string[]): void {
  const pointedAt = (...names: string[]) => {
    const ids = names
      .filter((name) => attributes.includes(name))
      .flatMap((name) => referenced(element, name).map(idOf));
    return ids.length > 0 ? ids : undefined;
  };
  node.role = element.getAttribute("role")?.trim() || undefined;
  node.title = titleOf(element, attributes) || undefined;
  const placeholder = attributes.find((name) => /^(aria-|data-)?placeholder$/.test(name));
  if (placeholder) node.placeholder = collapse(element.getAttribute(placeholder) ?? "").trim();
  if (!attributes.some((name) => name.startsWith("aria-"))) return;
  for (const name of attributes) {
    const trait = ARIA_TRAITS.get(name);
    if (trait && !DENIALS.has(element.getAttribute(name) ?? "")) node.traits |= trait;
  }
  if (element.getAttribute("aria-expanded") === "false") node.traits |= Trait.Collapsed;
  node.controls = pointedAt("aria-controls", "aria-owns");
  node.described_by = pointedAt("aria-describedby", "aria-errormessage");
  node.value = element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? undefined;
}

/** Markup that opens a menu, a section or a tab often says so in a `data-toggle` alone, until it is first used. */
function describeToggle(node: PageNode, element: Element, attributes: string[]): void {
  const read = (pattern: RegExp) => {
    const found = attributes.find((name) => pattern.test(name));
    return found && element.getAttribute(found);
  };
  const opens = read(/^data-(.+-)?toggle$/);
  if (opens === "dropdown") node.traits |= Trait.HasPopup;
  if (!opens || !/^(collapse|tab|pill)$/.test(opens)) return;
  const panel = document.getElementById((read(/^data-(.+-)?target$/) ?? read(/^href$/))?.slice(1) ?? "");
  if (!panel) return;
  node.controls ??= [idOf(panel)];
  if (opens === "collapse" && !attributes.includes("aria-expanded")) {
    node.traits |= panel.checkVisibility() ? Trait.Expanded : Trait.Collapsed;
  }
}

function describeState(node: PageNode, element: Element): void {
  if (isTag(element, "a") || isTag(element, "area")) {
    if (!element.hasAttribute("href") || typeof element.href !== "string") return;
    node.href = element.href.startsWith("data:") ? "data:" : element.href;
    if (opensWindow(element.target)) node.traits |= Trait.OpensWindow;
  } else if (isTag(element, "input") || isTag(element, "textarea") || isTag(element, "select")) {
    describeField(node, element);
    if (!isTag(element, "select")) node.limits = limitsOf(element);
  } else if (isTag(element, "button") || isTag(element, "fieldset")) {
    if (isTag(element, "button")) node.input_type = element.type;
    if (element.matches(":disabled")) node.traits |= Trait.Disabled;
  } else if (isTag(element, "label")) {
    if (element.control) node.controls = [idOf(element.control)];
  } else if (isTag(element, "summary")) {
    node.traits |= element.parentElement?.hasAttribute("open") ? Trait.Expanded : Trait.Collapsed;
  } else if (isTag(element, "dialog")) {
    if (element.matches(":modal")) node.traits |= Trait.Modal;
  } else if (isTag(element, "progress") || isTag(element, "meter")) {
    node.value = String(element.value);
  } else if (isEditorRoot(element)) {
    node.traits |= Trait.Editable;
    // biome-ignore lint/performance/useDomNodeTextContent: only the rendered text has the line breaks
    node.value = (element as HTMLElement).innerText.replace(/[\u200b\ufeff]/g, "").replace(/\n+$/, "");
  }
}

function limitsOf(field: HTMLInputElement | HTMLTextAreaElement): PageNode["limits"] {
  const length = (limit: number) => (limit < 0 ? undefined : limit);
  const bound = (name: string) => {
    const limit = field.type === "number" ? Number.parseFloat(field.getAttribute(name) ?? "") : Number.NaN;
    return Number.isFinite(limit) ? limit : undefined;
  };
  const limits = {
    min_length: length(field.minLength),
    max_length: length(field.maxLength),
    min: bound("min"),
    max: bound("max"),
  };
  return Object.values(limits).some((limit) => limit !== undefined) ? limits : undefined;
}

function opensWindow(target: string): boolean {
  if (target === "_blank") return true;
  if (!target || target.startsWith("_")) return false;
  try {
    return !window.top?.document.querySelector(`:is(iframe, frame)[name="${CSS.escape(target)}"]`);
  } catch {
    // The frames of a page from another origin cannot be listed.
    return true;
  }
}

function describeField(node: PageNode, field: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement): void {
  if (field.matches(":disabled")) node.traits |= Trait.Disabled;
  if (field.matches(":user-invalid")) node.traits |= Trait.Invalid;
  if (field.required) node.traits |= Trait.Required;
  if (isTag(field, "select")) {
    const labelsOf = (options: Iterable<HTMLOptionElement>) => [...options].map(({ label }) => collapse(label).trim());
    node.options = labelsOf(field.options);
    node.value = labelsOf(field.selectedOptions).join(", ");
    return;
  }
  if (field.readOnly) node.traits |= Trait.ReadOnly;
  let { value } = field;
  if (isTag(field, "input")) {
    node.input_type = field.type;
    if (field.checked && VALUELESS.has(field.type)) node.traits |= Trait.Checked;
    if (VALUELESS.has(field.type)) value = "";
    if (field.files) value = [...field.files].map(({ name }) => name).join(", ");
  }
  if (field.type === "password" || hidesText(getComputedStyle(field))) {
    node.traits |= Trait.Masked;
    value = masked(value);
  }
  node.value = value || undefined;
}

export function hidesText(style: CSSStyleDeclaration): boolean {
  return /disc|circle|square/.test(style.getPropertyValue("-webkit-text-security"));
}
