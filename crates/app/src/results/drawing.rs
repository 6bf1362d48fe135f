//! Draws a recorded screen. A screenshot of every step would slow a run down, and the text and boxes are there anyway.

use rowcall_core::{Node, Observation, Rect, Trait};

const INK: u32 = 0x22_2222;
const OUTLINE: u32 = 0xb8_bec6;

/// An SVG of the viewport. Nothing of the page is in it but text, which is escaped, and numbers.
pub fn draw(screen: &Observation) -> String {
    let Rect(left, top, width, height) = screen.viewport;
    // What floats is painted over what does not, wherever it stands in the document.
    let mut floats = Vec::with_capacity(screen.nodes.len());
    for node in &screen.nodes {
        let inherited = node.parent.and_then(|parent| floats.get(parent as usize).copied()).unwrap_or(0);
        floats.push(inherited + u32::from(node.is(Trait::Fixed) || node.is(Trait::Overlays)));
    }
    let is_in_view = |rect: Rect| {
        rect.right() > left && rect.left() < left + width && rect.bottom() > top && rect.top() < top + height
    };
    let mut shown: Vec<_> = screen.nodes.iter().zip(floats).collect();
    shown.retain(|(node, _)| !node.is(Trait::Hidden) && !node.is(Trait::Unseen) && is_in_view(node.rect));
    shown.sort_by_key(|&(_, floats)| floats);
    let shapes: String = shown.into_iter().map(|(node, _)| shape(node, screen.viewport)).collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{left} {top} {width} {height}" font-family="system-ui,sans-serif"><rect x="{left}" y="{top}" width="{width}" height="{height}" fill="white"/>{shapes}</svg>"#
    )
}

fn shape(node: &Node, viewport: Rect) -> String {
    if node.tag.is_empty() {
        return text(&node.text, node.rect, node.font_size.into(), node.colour.unwrap_or(INK), node.is(Trait::Bold));
    }
    let Rect(x, y, width, height) = node.rect;
    let is_field = matches!(node.tag.as_str(), "input" | "select" | "textarea");
    let is_outlined = is_field || matches!(node.tag.as_str(), "button" | "img" | "svg" | "canvas" | "tr");
    if node.fill.is_none() && !is_outlined {
        return String::new();
    }
    let paint = |colour: Option<u32>| colour.map_or("none".into(), |colour| format!("#{colour:06x}"));
    let (fill, stroke) = (paint(node.fill), paint(is_outlined.then_some(OUTLINE)));
    // A backdrop's transparency is not recorded.
    let is_backdrop = node.is(Trait::Fixed) && width >= viewport.width() && height >= viewport.height();
    let opacity = if is_backdrop { 0.5 } else { 1.0 };
    let frame = format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" stroke="{stroke}" opacity="{opacity}"/>"#
    );
    let line = Rect(x + 6, y, (width - 6).max(0), height.min(36));
    frame
        + &match node.input_type.as_str() {
            "checkbox" | "radio" if node.is(Trait::Checked) => text("✓", node.rect, height, INK, true),
            "checkbox" | "radio" => String::new(),
            _ if is_field && node.value.is_empty() => text(&node.placeholder, line, 14, OUTLINE, false),
            _ if is_field => text(&node.value, line, 14, INK, false),
            _ => String::new(),
        }
}

/// Laid out as HTML, so that a long run wraps in its box.
fn text(text: &str, Rect(x, y, width, height): Rect, size: i32, colour: u32, is_bold: bool) -> String {
    let text = rowcall_core::text::fit_for_xml(text.trim());
    let text = html_escape::encode_text(&text);
    let weight = if is_bold { "bold" } else { "normal" };
    let flow = if height < size * 3 { format!("white-space:nowrap;line-height:{height}px") } else { String::new() };
    // The viewer's font may be a little wider than the page's.
    let width = width + size * 2;
    format!(
        r#"<foreignObject x="{x}" y="{y}" width="{width}" height="{height}"><div xmlns="http://www.w3.org/1999/xhtml" style="font-size:{size}px;font-weight:{weight};color:#{colour:06x};{flow}">{text}</div></foreignObject>"#
    )
}

#[cfg(test)]
mod tests {
    use rowcall_core::Traits;

    use super::*;

    #[test]
    fn a_drawing_has_the_visible_text_as_text() {
        let run = |text: &str, top, traits| Node {
            text: text.into(),
            rect: Rect(0, top, 90, 20),
            traits: Traits(traits),
            ..Node::default()
        };
        let nodes = vec![
            run("<script>alert(1)</script>", 10, 0),
            run("below", 900, 0),
            run("folded", 10, 1 << Trait::Hidden as u32),
        ];
        let svg = draw(&Observation { viewport: Rect(0, 0, 800, 600), nodes, ..Observation::default() });
        assert!(svg.contains("&lt;script&gt;alert(1)"));
        assert!(!svg.contains("<script") && !svg.contains("below") && !svg.contains("folded"));
    }
}
