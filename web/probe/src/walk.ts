// One pass over the composed tree, listing what is rendered and the controls that are not.

import { describe, hidesText, masked } from "./describe";
import { ligatureOf } from "./glyphs";
import { idOf } from "./ids";
import { listens } from "./listeners";
import { type Box, edgesOf, isSeen, type PageNode, Trait, toRect } from "./node";
import { borderColour, colourOf, type Generated, generatedBy, pictureOf } from "./paint";
import { canSee, place, type Sight, sightAt } from "./sight";
import { childrenOf, collapse, focusedElement, isElement, isTag, isText } from "./tree";

const words = (list: string) => new Set(list.split(" "));
const NEVER_DRAWN = words("script style template noscript head link meta title datalist");
/** What is inside these is not drawn as part of this document. */
const LEAVES = words("input textarea select img svg canvas video audio iframe frame object embed progress meter");
const KEPT_EMPTY = words("a button summary td th tr table hr br dialog label body frameset");
const HIDDEN_CONTROLS = [
  "a, button, summary, select, label:has(input)",
  "input:is([type=file], [type=checkbox], [type=radio], [type=button], [type=submit])",
  "[role^=menuitem], [role=option], [role=tab], [role=treeitem], [role=button], [role=link]",
].join();
const TELLING = ~(Trait.Inline | Trait.Bold | Trait.Unseen | Trait.Absolute);

/** What a rendered element passes to its children. */
interface Context {
  parent: number | undefined;
  sight: Sight;
  pointer: boolean;
  /** A line through an element goes through its descendants too, though their style does not say so. */
  struck: boolean;
  /** Inside a control, where text is listed even if it is hidden. */
  control: boolean;
}

export class Walk {
  readonly nodes: PageNode[] = [];
  /** The DOM node behind each listed node. */
  readonly sources: Node[] = [];
  private readonly focused = focusedElement();
  private readonly range = document.createRange();
  private readonly scrolledX = scrollX;
  private readonly scrolledY = scrollY;
  private lastRun: PageNode | undefined;

  constructor(private readonly labels = new Map<Element, Element[]>()) {}

  from(element: Element): this {
    this.element(element, {
      parent: undefined,
      sight: sightAt(element),
      pointer: false,
      struck: false,
      control: false,
    });
    return this;
  }

  /** Lists the element and its content. Tells whether any of it can be seen. */
  private element(element: Element, context: Context): boolean {
    const tag = element.localName;
    if (NEVER_DRAWN.has(tag)) return false;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === "none") {
      this.hidden(element, context.parent, false);
      return false;
    }
    const index = this.nodes.length;
    const node = this.add(element, { id: idOf(element), parent: context.parent, tag, traits: 0 });
    const box = this.boxOf(element, display);
    const placed = display === "contents" ? undefined : place(element, style, box, context.sight);
    const sight = placed?.inside ?? context.sight;
    const visible = style.visibility === "visible";
    const seen = visible && canSee(box, placed?.clip ?? sight.flow, sight.opacity);
    const pointer = style.cursor === "pointer";
    const picture = pictureOf(style);
    const attributes = element.getAttributeNames();

    node.rect = toRect(box, this.scrolledX, this.scrolledY);
    if (tag !== "br" && (display.startsWith("inline") || display === "contents")) node.traits |= Trait.Inline;
    if (pointer && !context.pointer) node.traits |= Trait.Pointer;
    if (listens(element, attributes)) node.traits |= Trait.Listens;
    if (element === this.focused && tag !== "body") node.traits |= Trait.Focused;
    if (placed?.position === "fixed") node.traits |= Trait.Fixed;
    if (placed?.position === "absolute") node.traits |= Trait.Absolute;
    if (placed?.scrolls) node.traits |= Trait.Scrolls;
    if (picture !== undefined) node.traits |= Trait.Pictured;
    node.fill = colourOf(style.backgroundColor);
    node.colour = borderColour(style);
    describe(node, element, attributes, this.labels.get(element), picture);

    const isControl = !visible && this.isControl(element);
    const struck = context.struck || style.textDecorationLine.includes("line-through");
    const inside = { parent: index, sight, pointer, struck, control: !visible && (context.control || isControl) };
    const inline = node.traits & Trait.Inline;
    if (!inline) this.space();
    const showsContent = this.content(element, node, style, seen, inside);
    if (!inline) this.space();

    const isRoot = context.parent === undefined;
    if (!seen && !showsContent && !isRoot) {
      if (!visible) node.traits |= Trait.Hidden;
      else if (tag !== "br") node.traits |= Trait.Unseen;
    }
    const kept = visible ? isWorthListing(node, seen) : isControl || (context.control && LEAVES.has(tag));
    if (this.nodes.length === index + 1 && !kept && !isRoot) this.dropLast();
    return seen || showsContent;
  }

  private content(element: Element, node: PageNode, style: CSSStyleDeclaration, seen: boolean, inside: Context) {
    const tag = element.localName;
    if (tag === "svg") return this.svgText(element, inside);
    if (LEAVES.has(tag)) return false;
    const ligature = ligatureOf(element);
    if (ligature) {
      node.hints = `${node.hints ?? ""} icon-${ligature}`.trim();
      node.traits |= Trait.Pictured;
      return false;
    }
    const skipped = style.contentVisibility === "hidden";
    const closed = isTag(element, "details") && !element.open;
    const summary = closed ? element.querySelector(":scope > summary") : null;
    const children = childrenOf(element);
    let shows = false;
    if (seen && !skipped) this.generated(element, node, generatedBy(element, "::before"), 1, inside);
    for (let at = 0; at < children.length; at++) {
      const child = children[at] as Node;
      const drawn = !skipped && (!closed || child === summary);
      if (isElement(child)) {
        if (drawn) shows = this.element(child, inside) || shows;
        else this.hidden(child, inside.parent, false);
      } else if (isText(child) && drawn) {
        // Frameworks split one sentence into several text nodes, with comments between them.
        let first = child;
        let last = child;
        let text = child.data;
        for (let next = children[at + 1]; next && !isElement(next); next = children[++at + 1]) {
          if (!isText(next) || next.parentNode !== child.parentNode) continue;
          if (!text.trim()) first = next;
          text += next.data;
          last = next;
        }
        shows = this.text(first, last, collapse(text), style, inside) || shows;
      }
    }
    if (seen && !skipped) this.generated(element, node, generatedBy(element, "::after"), 2, inside);
    return shows;
  }

  private text(first: Text, last: Text, text: string, style: CSSStyleDeclaration, context: Context): boolean {
    if (text === " ") this.space();
    if (text === " " || text === "") return false;
    if (style.visibility !== "visible") {
      if (context.control) this.add(first, { id: idOf(first), parent: context.parent, text, traits: Trait.Hidden });
      return false;
    }
    this.range.setStart(first, 0);
    this.range.setEnd(last, last.length);
    const box = edgesOf(this.range);
    const run = this.run(first, idOf(first), text, style, context);
    run.rect = toRect(box, this.scrolledX, this.scrolledY);
    const inked = run.colour !== undefined || style.backgroundClip === "text";
    if (!inked || !canSee(box, context.sight.flow, context.sight.opacity)) run.traits |= Trait.Unseen;
    else this.lastRun = run;
    return isSeen(run);
  }

  private run(source: Node, id: number, text: string, style: CSSStyleDeclaration, context: Context): PageNode {
    let traits = Trait.Inline;
    if (Number(style.fontWeight) >= 600) traits |= Trait.Bold;
    if (style.textTransform === "uppercase") traits |= Trait.Capitalised;
    if (context.struck) traits |= Trait.Struck;
    if (hidesText(style)) traits |= Trait.Masked;
    return this.add(source, {
      id,
      parent: context.parent,
      text: traits & Trait.Masked ? masked(text.trim()) : text,
      traits,
      font_size: Math.round(Number.parseFloat(style.fontSize)) || 0,
      colour: colourOf(style.color),
    });
  }

  /** Generated text has no box that a script can read, so it is given its element's. */
  private generated(element: Element, node: PageNode, content: Generated | undefined, slot: number, inside: Context) {
    if (content?.pictured) node.traits |= Trait.Pictured;
    if (!content?.text) return;
    const run = this.run(element, node.id + slot, content.text, content.style, inside);
    run.rect = node.rect;
    const shrunk = content.style.transform.startsWith("matrix(0, 0");
    if (run.colour === undefined || !run.font_size || shrunk) run.traits |= Trait.Unseen;
    else this.lastRun = run;
  }

  private svgText(svg: Element, context: Context): boolean {
    let shows = false;
    for (const label of svg.querySelectorAll("text, foreignObject")) {
      const texts = document.createTreeWalker(label, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) {
        const text = texts.currentNode as Text;
        const holder = text.parentElement;
        if (!holder?.checkVisibility({ opacityProperty: true })) continue;
        shows = this.text(text, text, collapse(text.data), getComputedStyle(holder), context) || shows;
      }
      this.space();
    }
    return shows;
  }

  /** In a part that is not rendered, lists only controls, their content and the elements that lead to them. */
  private hidden(element: Element, parent: number | undefined, inControl: boolean): void {
    const tag = element.localName;
    if (NEVER_DRAWN.has(tag)) return;
    const index = this.nodes.length;
    const node = this.add(element, { id: idOf(element), parent, tag, traits: Trait.Hidden });
    const isControl = this.isControl(element);
    for (const child of LEAVES.has(tag) ? [] : childrenOf(element)) {
      if (isElement(child)) this.hidden(child, index, inControl || isControl);
      else if (isText(child) && (inControl || isControl) && child.data.trim()) {
        this.add(child, { id: idOf(child), parent: index, text: collapse(child.data), traits: Trait.Hidden });
      }
    }
    const isIcon = inControl && (tag === "svg" || tag === "img" || tag === "i");
    if (this.nodes.length === index + 1 && !isControl && !isIcon && parent !== undefined) {
      this.dropLast();
      return;
    }
    const attributes = element.getAttributeNames();
    if (listens(element, attributes)) node.traits |= Trait.Listens;
    describe(node, element, attributes, this.labels.get(element));
  }

  /** A listener on something large, such as a dialog's backdrop, does not make its whole text a control's name. */
  private isControl(element: Element): boolean {
    if (element.matches(HIDDEN_CONTROLS)) return true;
    return listens(element, element.getAttributeNames()) && !element.getElementsByTagName("*")[8];
  }

  private boxOf(element: Element, display: string): Box {
    if (display !== "contents") return edgesOf(element);
    this.range.selectNodeContents(element);
    return edgesOf(this.range);
  }

  /** White space between runs is kept at the end of the earlier one. */
  private space(): void {
    if (this.lastRun && !this.lastRun.text?.endsWith(" ")) this.lastRun.text += " ";
    this.lastRun = undefined;
  }

  private add(source: Node, node: PageNode): PageNode {
    this.nodes.push(node);
    this.sources.push(source);
    return node;
  }

  private dropLast(): void {
    this.nodes.pop();
    this.sources.pop();
  }
}

/** For an element with nothing listed inside it. A painted box may be a switch, a swatch or a backdrop. */
function isWorthListing(node: PageNode, seen: boolean): boolean {
  const tag = node.tag ?? "";
  if (LEAVES.has(tag) || KEPT_EMPTY.has(tag) || node.traits & TELLING || node.role || node.label) return true;
  return seen && Boolean(node.title || node.fill !== undefined || node.colour !== undefined || tag === "i");
}

export function seenRuns(element: Element): PageNode[] {
  return new Walk().from(element).nodes.filter((node) => !node.tag && isSeen(node));
}
