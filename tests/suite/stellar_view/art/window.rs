//! Making and picking pictures in the window.

use std::path::PathBuf;

use egui::{Key, Modifiers};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use starwright::base::writers::Texture;
use starwright::formats::stellar_view::art::{Provenance, Style, TextureRecipe};

use crate::support::{Scratch, Window, files_in};

const PICTURES: &str = "p/assets/demo/textures/environment";
const BODIES: &str = "p/assets/demo/stellarview/celestials";

/// A pack with the moon `pale`, whose one layer is the painted picture `pale.png`.
struct Studio {
    folder: Scratch,
    window: Window,
}

impl Studio {
    fn new() -> Self {
        let folder = Scratch::new();
        let moon = json!({
            "coords": {"x": {"km": 400_000}, "y": {}, "z": {}},
            "axis_rotation": {"x_axis": 0, "y_axis": 0, "z_axis": 0},
            "texture_layers": [{
                "texture": "demo:textures/environment/pale.png",
                "rgba": {"red": 255, "green": 255, "blue": 255},
                "blend": true,
                "size": 3e6,
                "rotation": 0,
            }],
        });
        let moon = folder.write(&format!("{BODIES}/moon/pale.json"), format!("{moon:#}"));
        let painted = folder.write(&format!("{PICTURES}/pale.png"), "");
        let red = RgbaImage::from_pixel(4, 4, Rgba([255, 0, 0, 255]));
        red.save(painted).unwrap();
        let window = Window::opening(&[&moon]);
        Self { folder, window }
    }

    /// With a saved picture of this style in `pale_2.png`.
    fn with_picture(style: &str) -> Self {
        let mut studio = Self::new();
        studio.window.click(&format!("{style} picture"));
        studio.window.command(Key::S);
        studio
    }

    fn reopen(&mut self) {
        self.window = Window::opening(&[&self.folder.path(&format!("{BODIES}/moon/pale.json"))]);
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path(&format!("{PICTURES}/{name}.png"))
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        files_in(&self.folder.path(PICTURES))
    }

    fn layers(&self) -> Vec<Value> {
        self.window.json()["texture_layers"]
            .as_array()
            .unwrap()
            .clone()
    }

    fn saved_recipe(&self, name: &str) -> TextureRecipe {
        let file = Texture::from_file(self.bytes(name)).unwrap();
        Provenance::of(&file).unwrap().recipe
    }

    /// Changes a pixel as a paint program does that keeps a file's text chunks.
    fn retouch(&self, name: &str) {
        let decoder = png::Decoder::new(std::io::Cursor::new(self.bytes(name)));
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels[3] = 255;

        let file = std::fs::File::create(self.path(name)).unwrap();
        let encoder = png::Encoder::with_info(file, reader.info().clone()).unwrap();
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&pixels)
            .unwrap();
    }
}

#[test]
fn one_click_sets_up_a_moon_with_phases_and_leaves_the_painted_file_alone() {
    let mut studio = Studio::new();
    let painted = studio.bytes("pale");
    studio.window.click("Moon picture");

    let layer = &studio.layers()[0];
    assert_eq!(layer["texture"], "demo:textures/environment/pale_2.png");
    assert_eq!(
        (&layer["blend"], &layer["uv"]["flip_uv"]),
        (&json!(false), &json!(true))
    );
    assert_eq!(layer["uv"]["phase_handler"]["columns"], 4);
    assert!(!studio.window.shows("magenta"));
    assert_eq!(studio.files(), ["pale.png"]);

    studio.window.command(Key::S);
    assert_eq!(studio.saved_recipe("pale_2").style, Style::Moon);
    assert_eq!(studio.bytes("pale"), painted);
}

#[test]
fn a_picture_that_is_undone_is_never_written() {
    let mut studio = Studio::new();
    let before = studio.window.text();
    studio.window.click("Sun picture");
    studio.window.command(Key::Z);
    studio.window.command(Key::S);

    assert_eq!(studio.window.text(), before);
    assert_eq!(studio.files(), ["pale.png"]);
}

#[test]
fn a_saved_picture_is_made_again_in_its_own_file() {
    let mut studio = Studio::with_picture("Rocky");
    studio.reopen();
    studio.window.enter("Craters", "90");
    assert_eq!(studio.saved_recipe("pale_2").features, 50);

    studio.window.command(Key::S);
    assert_eq!(studio.saved_recipe("pale_2").features, 90);
    assert_eq!(studio.files(), ["pale.png", "pale_2.png"]);
}

#[test]
fn a_drag_that_adds_a_glow_on_its_way_is_one_undo_step() {
    let mut studio = Studio::with_picture("Rocky");
    let text = studio.window.text();
    let picture = studio.bytes("pale_2");

    studio.window.drag("Haze", egui::vec2(60.0, 0.0));
    studio.window.command(Key::S);
    assert_eq!(studio.layers()[1]["blend"], true);
    assert!(studio.saved_recipe("pale_2_glow").glow > 0);

    studio.window.command(Key::Z);
    studio.window.command(Key::S);
    assert_eq!(studio.window.text(), text);
    assert_eq!(studio.bytes("pale_2"), picture);
}

#[test]
fn a_glow_goes_with_its_file_and_can_come_back() {
    let mut studio = Studio::with_picture("Ocean");
    studio.window.enter("Air", "0");
    studio.window.enter("Air", "30");
    studio.window.command(Key::S);
    assert_eq!(studio.saved_recipe("pale_2_glow").glow, 30);

    studio.window.enter("Air", "0");
    studio.window.command(Key::S);
    assert_eq!(studio.layers().len(), 1);
    assert_eq!(studio.files(), ["pale.png", "pale_2.png"]);
}

#[test]
fn rings_leave_the_planet_as_large_as_it_was() {
    let mut studio = Studio::with_picture("Banded");
    let width_before = Texture::from_file(studio.bytes("pale_2")).unwrap().width();
    studio.window.click("With rings");
    studio.window.command(Key::S);

    let width = Texture::from_file(studio.bytes("pale_2")).unwrap().width();
    assert_eq!(width, 2 * width_before);
    for layer in studio.layers() {
        assert_eq!(layer["size"].as_f64(), Some(6e6));
    }
}

#[test]
fn a_retouched_picture_is_kept_and_its_recipe_makes_a_new_file() {
    let mut studio = Studio::with_picture("Ice");
    studio.retouch("pale_2");
    let retouched = studio.bytes("pale_2");
    studio.reopen();
    assert!(studio.window.shows("Someone has painted"));

    studio.window.enter("Cracks", "80");
    studio.window.command(Key::S);
    assert_eq!(studio.bytes("pale_2"), retouched);
    assert_eq!(
        studio.layers()[0]["texture"],
        "demo:textures/environment/pale_3.png"
    );
    assert_eq!(
        studio.saved_recipe("pale_3").seed,
        studio.saved_recipe("pale_2").seed
    );
}

#[test]
fn a_retouch_that_the_window_has_not_seen_yet_is_kept_too() {
    for is_reopened in [false, true] {
        let mut studio = Studio::with_picture("Ice");
        if is_reopened {
            studio.reopen();
        }
        studio.retouch("pale_2");
        let retouched = studio.bytes("pale_2");

        studio.window.enter("Cracks", "80");
        studio.window.command(Key::S);
        assert_eq!(studio.bytes("pale_2"), retouched);
    }
}

#[test]
fn a_retouch_wins_over_an_unsaved_change_of_the_recipe() {
    let mut studio = Studio::with_picture("Ice");
    studio.window.enter("Cracks", "80");
    studio.retouch("pale_2");
    let retouched = studio.bytes("pale_2");
    studio.window.command(Key::S);

    assert_eq!(studio.bytes("pale_2"), retouched);
    assert!(studio.window.shows("Someone has painted"));
}

#[test]
fn a_picture_that_another_body_shows_is_not_changed_under_it() {
    let mut studio = Studio::with_picture("Rocky");
    let twin = format!("{BODIES}/moon/twin.json");
    studio.folder.write(&twin, studio.window.text());
    studio.reopen();
    studio.window.enter("Craters", "90");
    studio.window.command(Key::S);

    assert_eq!(studio.saved_recipe("pale_2").features, 50);
    assert_eq!(studio.saved_recipe("pale_3").features, 90);
}

#[test]
fn a_dropped_cms_file_becomes_the_moons_picture() {
    let mut studio = Studio::new();
    let model = "SphereDisplacementMesh { Size [1 0.25 1] }";
    studio
        .window
        .drop_file(&studio.folder.write("rock.cms", model));
    studio.window.command(Key::S);

    let recipe = studio.saved_recipe("pale_2");
    assert_eq!(recipe.style, Style::Asteroid);
    assert!(recipe.model.unwrap().contains("0.25"));
}

#[test]
fn the_picker_offers_saved_and_unsaved_pictures_and_takes_any_id() {
    let mut studio = Studio::new();
    studio.window.click("Moon picture");
    let pick = |window: &mut Window, search: &str| {
        window.control("Texture").focus();
        window.settle();
        window.press(Modifiers::NONE, Key::Enter);
        window.type_text(search);
    };

    pick(&mut studio.window, "pale");
    assert!(studio.window.shows("demo:textures/environment/pale_2.png"));
    assert!(
        !studio
            .window
            .shows("minecraft:textures/environment/sun.png")
    );
    studio.window.click("demo:textures/environment/pale.png");
    assert_eq!(
        studio.layers()[0]["texture"],
        "demo:textures/environment/pale.png"
    );

    pick(&mut studio.window, "other:textures/a.png");
    studio.window.press(Modifiers::NONE, Key::Enter);
    assert_eq!(studio.layers()[0]["texture"], "other:textures/a.png");
}

#[test]
fn a_picture_picked_for_a_skybox_is_written_without_its_folder() {
    let Studio { folder, .. } = Studio::new();
    let view_center = json!({"axis_rotation": {"x_axis": 0, "y_axis": 0, "z_axis": 0}});
    let path = "p/assets/demo/stellarview/view_centers/home.json";
    let mut window = Window::opening(&[&folder.write(path, view_center.to_string())]);
    for control in ["Add skybox", "Top", "Texture"] {
        window.activate(control);
    }
    window.type_text("pale");
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.text().contains(r#""demo:environment/pale.png""#));
}

#[test]
fn a_changed_slider_has_an_arrow_back_to_the_saved_picture() {
    let mut studio = Studio::with_picture("Moon");
    let saved = studio.bytes("pale_2");
    let arrow = "Reset the picture's pixels across";
    assert!(!studio.window.shows(arrow));

    studio.window.enter("Pixels across", "20");
    studio.window.click(arrow);
    assert!(!studio.window.shows(arrow));
    studio.window.command(Key::S);
    assert_eq!(studio.bytes("pale_2"), saved);

    studio.window.enter("Pixels across", "20");
    studio.window.command(Key::S);
    assert!(!studio.window.shows(arrow));
}
