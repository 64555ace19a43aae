//! Steering a focused control with the arrow keys.

use egui::{EventFilter, Key, Response, Vec2, vec2};

/// This frame's presses, rightward and downward. They no longer move the focus off the control.
pub fn arrow_presses(control: &Response) -> Vec2 {
    if !control.has_focus() {
        return Vec2::ZERO;
    }
    let arrows =
        EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    control.ctx.memory_mut(|memory| memory.set_focus_lock_filter(control.id, arrows));
    let presses = |key| control.ctx.input(|input| input.num_presses(key)) as f32;
    vec2(
        presses(Key::ArrowRight) - presses(Key::ArrowLeft),
        presses(Key::ArrowDown) - presses(Key::ArrowUp),
    )
}
