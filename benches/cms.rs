//! Measuring a CMS mesh, and writing it in each format.

#![allow(clippy::unwrap_used, reason = "a benchmark makes its own input")]

use std::io::{self, Write};
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use starwright::base::progress::{Outcome, Progress};
use starwright::base::scene::{Bounds, RgbaImage};
use starwright::base::writers::{GlbModel, Solid, Texture, write_glb, write_obj, write_stl};
use starwright::formats::celestia::{CmsModel, Noise, Relief, ShapeRecipe, cmod, volume};

fn model(slices: u16, rings: u16, octaves: u16) -> CmsModel {
    CmsModel {
        size: [1.0, 0.6, 0.75],
        noise_offset: [15.0, 12.0, 60.0],
        feature_height: 0.3,
        octaves: octaves.into(),
        slices: slices.into(),
        rings: rings.into(),
    }
}

type Writer = fn(&Solid, &mut dyn Write, &Progress) -> Outcome<()>;

fn measure_and_write(criterion: &mut Criterion) {
    let writers: [(&str, Writer); 5] = [
        ("cmod", |solid, out, progress| {
            cmod::write_binary(solid, &cmod::Material::default(), out, progress)
        }),
        ("cmod-ascii", |solid, out, progress| {
            cmod::write_ascii(solid, &cmod::Material::default(), out, progress)
        }),
        ("obj", |solid, out, progress| {
            write_obj(solid, "rock.mtl", out, progress)
        }),
        ("glb", |solid, out, progress| {
            let model = GlbModel {
                name: "Rock",
                solid,
                radius_metres: 1.0,
                colours: &Texture::generated(RgbaImage::new(2, 1)),
                normals: None,
            };
            write_glb(&model, out, progress)
        }),
        ("stl", write_stl),
    ];
    let progress = Progress::default();
    for (slices, rings) in [(100, 50), (1000, 1000)] {
        let model = model(slices, rings, 8);
        let mesh = model.mesh(&Noise::from_seed(1), &progress).unwrap();
        criterion.bench_function(&format!("cms/measure/{slices}x{rings}"), |bencher| {
            bencher.iter(|| {
                let histogram = Relief::of(&model, &mesh).histogram::<32>(mesh.columns);
                (Bounds::of(&mesh.positions), volume(&mesh), histogram)
            });
        });

        let solid = ShapeRecipe::of_model(model, 1).solid(&progress).unwrap();
        for (format, write) in writers {
            criterion.bench_function(&format!("cms/{format}/{slices}x{rings}"), |bencher| {
                bencher.iter(|| write(&solid, &mut io::sink(), &progress).unwrap());
            });
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = measure_and_write
}
criterion_main!(benches);
