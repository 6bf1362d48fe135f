//! Where two screenshots differ.

use rowcall_core::Rect;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;

/// A JPEG's block. A change leaves noise all over its own blocks, and next to none outside them.
const CELL: usize = 16;
/// The least step in a colour channel that a person would notice.
const NOTICEABLE: u8 = 12;
const FEWEST_PIXELS: usize = 6;

struct Picture {
    rgb: Vec<u8>,
    width: usize,
    height: usize,
}

fn decode(jpeg: Option<Vec<u8>>) -> Option<Picture> {
    let mut decoder = JpegDecoder::new(ZCursor::new(jpeg?));
    let rgb = decoder.decode().ok()?;
    let (width, height) = decoder.dimensions()?;
    (rgb.len() == width * height * 3).then_some(Picture { rgb, width, height })
}

/// The regions that differ outside the masks, in the viewport's units. Pictures that cannot be compared differ all over.
pub fn differing(was: Option<Vec<u8>>, now: Option<Vec<u8>>, viewport: Rect, masks: &[Rect]) -> Vec<Rect> {
    let pictures = decode(was).zip(decode(now)).filter(|(was, now)| (was.width, was.height) == (now.width, now.height));
    let Some((was, now)) = pictures else { return vec![Rect(0, 0, viewport.width(), viewport.height())] };
    let scale = f64::from(viewport.width().max(1)) / now.width as f64;
    let units = |pixels: usize| (pixels as f64 * scale).round() as i32;
    let mut regions: Vec<Rect> = Vec::new();
    for top in (0..now.height).step_by(CELL) {
        for left in (0..now.width).step_by(CELL) {
            let cell = Rect(units(left), units(top), units(CELL), units(CELL));
            if has_changed(&was, &now, left, top) && !masks.iter().any(|mask| touch(*mask, cell)) {
                let merged = regions.extract_if(.., |region| touch(*region, cell)).fold(cell, around);
                regions.push(merged);
            }
        }
    }
    regions
}

fn has_changed(was: &Picture, now: &Picture, left: usize, top: usize) -> bool {
    let changed_in = |row: usize| {
        let bytes = (row * now.width + left) * 3..(row * now.width + (left + CELL).min(now.width)) * 3;
        let (was, now) = (&was.rgb[bytes.clone()], &now.rgb[bytes]);
        let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) >= NOTICEABLE);
        if was == now { 0 } else { was.chunks(3).zip(now.chunks(3)).filter(differs).count() }
    };
    (top..(top + CELL).min(now.height)).map(changed_in).sum::<usize>() >= FEWEST_PIXELS
}

fn touch(a: Rect, b: Rect) -> bool {
    a.left() <= b.right() + 1 && b.left() <= a.right() + 1 && a.top() <= b.bottom() + 1 && b.top() <= a.bottom() + 1
}

fn around(a: Rect, b: Rect) -> Rect {
    let (left, top) = (a.left().min(b.left()), a.top().min(b.top()));
    Rect(left, top, a.right().max(b.right()) - left, a.bottom().max(b.bottom()) - top)
}
