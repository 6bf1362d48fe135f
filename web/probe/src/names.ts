// What markup calls an element, apart from its content.

import { componentOf, ligatureOf } from "./glyphs";
import { childrenOf, collapse, isElement, isTag, isText } from "./tree";

const TEST_ID = /^data-(test|qa|cy|e2e|icon|lucide|feather)/;
const TOOLTIP = /^data-(.+-)?(tooltip|title|tip|tippy)(-(content|text|title))?$/;
const NO_LABEL_TEXT = new Set(["select", "textarea", "script", "style", "template"]);

export function referenced(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute)?.split(/\s+/) ?? [];
  const root = element.getRootNode() as Document | ShadowRoot;
  return ids.flatMap((id) => root.getElementById(id) ?? []);
}

/** Every label by its control. Asking each control for its `labels` searches the whole document each time. */
export function tiedLabels(roots: (Document | ShadowRoot)[]): Map<Element, Element[]> {
  const labels = new Map<Element, Element[]>();
  for (const label of roots.flatMap((root) => [...root.querySelectorAll("label")])) {
    const { control } = label;
    if (control) labels.set(control, [...(labels.get(control) ?? []), label]);
  }
  return labels;
}

export function labelOf(element: Element, tied: Element[] | undefined): string {
  const join = (sources: Element[] = []) => collapse(sources.map((source) => wordsOf(source)).join(" ")).trim();
  const svgTitle = element.localName === "svg" ? element.querySelector("title")?.textContent : "";
  return (
    (element.hasAttribute("aria-labelledby") && join(referenced(element, "aria-labelledby"))) ||
    element.getAttribute("aria-label")?.trim() ||
    (tied && join(tied)) ||
    collapse(element.getAttribute("alt") ?? svgTitle ?? "").trim()
  );
}

/** A label's words, without the options of a select inside it or an error message that is not showing. */
function wordsOf(source: Element, skipHidden = source.checkVisibility()): string {
  const words = childrenOf(source).map((child) => {
    if (isText(child)) return child.data;
    if (!isElement(child) || NO_LABEL_TEXT.has(child.localName) || ligatureOf(child)) return "";
    if (skipHidden && !isTag(child, "slot") && !child.checkVisibility({ visibilityProperty: true })) return "";
    return isTag(child, "br") ? " " : (child.getAttribute("alt") ?? wordsOf(child, skipHidden));
  });
  return words.join("") || (source.getAttribute("aria-label") ?? "");
}

export function titleOf(element: Element, attributes: string[]): string {
  const names = ["title", ...attributes.filter((name) => TOOLTIP.test(name))];
  return collapse(names.map((name) => element.getAttribute(name)?.trim()).find(Boolean) ?? "");
}

export function hintsOf(element: Element, attributes = element.getAttributeNames(), picture?: string): string {
  const hints: (string | null | undefined)[] = [];
  for (const name of attributes) {
    if (name === "id" || name === "class" || name === "name" || TEST_ID.test(name)) {
      hints.push(element.getAttribute(name));
    }
  }
  if (element.localName === "svg") {
    const use = element.querySelector("use");
    hints.push(use?.href.baseVal.split("#").at(-1) ?? (hints.length ? undefined : componentOf(element)));
  }
  const isPicture = isTag(element, "img") || (isTag(element, "input") && element.type === "image");
  const file = isPicture ? element.getAttribute("src") : picture;
  if (file && !/^(data|blob):/.test(file)) hints.push(file.split(/[?#]/)[0]?.split("/").at(-1));
  return hints.length ? collapse(hints.join(" ")).trim() : "";
}
