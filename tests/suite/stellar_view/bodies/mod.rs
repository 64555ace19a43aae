//! Bodies and view centres: their kinds, their references, and the traps of each.

mod form;
mod kinds;
mod references;
mod reported;
mod traps;
mod view_centers;

use serde_json::{Value, json};
use starwright::base::syntax::{Diagnostic, Severity};

use crate::stellar_view::pack::{Pack, Read, read};
use crate::support::changed;

const SOL: &str = "stellarview:star/milky_way/sol";
const EARTH: &str = "stellarview:planet/milky_way/sol/earth";
const TEXTURE: &str = "stellarview:textures/environment/star.png";

fn angles(x_degrees: i32) -> Value {
    json!({"x_axis": x_degrees, "y_axis": 0, "z_axis": 0})
}

fn at_ly(x: i64) -> Value {
    json!({"x": {"ly": x}, "y": {}, "z": {}})
}

fn parent(id: &str) -> Value {
    json!({"location": id})
}

fn circle(km: f64) -> Value {
    json!({"apoapsis": km, "periapsis": km, "orbital_period": {"ticks": 24_000}})
}

/// A layer that is drawn from any distance.
fn layer(changes: Value) -> Value {
    let plain = json!({
        "texture": TEXTURE, "rgba": {"red": 9, "green": 9, "blue": 9}, "blend": true,
        "size": 4e9, "clamp_at_min_size": true, "rotation": 0,
    });
    changed(plain, changes)
}

fn plain_body() -> Value {
    json!({"coords": at_ly(0), "axis_rotation": angles(0), "texture_layers": [layer(json!({}))]})
}

impl Pack {
    fn put_json(&self, name: &str, value: &Value) -> Read {
        read(&self.put(name, &format!("{value:#}")), &[])
    }

    /// A body at the Sun's place, with one layer. `name` is such as `planet/cinder`.
    fn body(&self, name: &str, changes: Value) -> Read {
        self.put_json(
            &format!("celestials/{name}"),
            &changed(plain_body(), changes),
        )
    }

    /// A moon of Earth.
    fn moon(&self, changes: Value) -> Read {
        let in_orbit = json!({"parent": parent(EARTH), "orbit_info": circle(4e5)});
        self.body("moon/pale", changed(in_orbit, changes))
    }

    /// The view centre of the dimension `demo:world`, which stands on Earth.
    fn view_center(&self, changes: Value) -> Read {
        let plain = json!({"view_center": EARTH, "axis_rotation": angles(0)});
        self.put_json("view_centers/world", &changed(plain, changes))
    }

    fn for_minecraft_1_20() -> Self {
        let pack = Self::empty();
        pack.0.write(
            "pack.mcmeta",
            r#"{"pack": {"pack_format": 15, "description": ""}}"#,
        );
        pack
    }
}

impl Read {
    #[track_caller]
    fn is_clean(&self) {
        assert_eq!(self.problems, Vec::<Diagnostic>::new());
    }

    /// Checks that the problem is reported on a line that holds `marker`.
    #[track_caller]
    fn reports(self, severity: Severity, words: &str, marker: &str) -> Self {
        let before = &self.text()[..self.problem(severity, words).span.start];
        let line = self
            .text()
            .lines()
            .nth(before.matches('\n').count())
            .unwrap();
        assert!(line.contains(marker), "reported at {line}");
        self
    }

    /// The same, and that its fix leaves the file clean.
    #[track_caller]
    fn mends(self, severity: Severity, words: &str, marker: &str) -> Self {
        let fixed = self.reports(severity, words, marker).fixed(severity, words);
        fixed.is_clean();
        fixed
    }

    fn json(&self) -> Value {
        serde_json::from_str(self.text()).unwrap()
    }
}
