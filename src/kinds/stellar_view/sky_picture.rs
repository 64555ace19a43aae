//! The sky for `render`, `export` and thumbnails, and its flags on the command line.

use std::sync::Arc;

use super::sky_marks::Marks;
use crate::base::progress::{Failure, Outcome, Progress};
use crate::base::scene::{Camera, Picture};
use crate::base::writers::Sink;
use crate::formats::links::Links;
use crate::formats::resource_pack::ids::Id;
use crate::formats::stellar_view::sky::{
    DimensionType, DomeOptions, Effects, FIELD_OF_VIEW_DEGREES, Moment, Observer, Sky, SkyFrame,
    SkySubject, game_camera, write_csv,
};
use crate::kinds::export_formats;
use crate::workspace::{Flags, Format};

pub const DRAWS_CSV: Format =
    export_formats::file("csv", "All that is drawn (CSV)", "csv").taking(&[
        "dimension",
        "tick",
        "player-z",
        "effects",
        "fixed-time",
        "pack-version",
    ]);

pub const PICTURE_FLAGS: Flags = Flags::Only(&[
    "dimension",
    "tick",
    "player-z",
    "effects",
    "fixed-time",
    "pack-version",
    "yaw",
    "pitch",
    "fov",
]);

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct SkyOptions {
    /// The dimension whose sky is shown [default: the view centre's, or one that shows the body]
    #[arg(long, value_name = "NS:NAME", value_parser = parse_id)]
    pub dimension: Option<Id>,
    /// The world's day time in ticks [default: a good time, at night if it can be]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    pub tick: Option<i64>,
    /// The player's z, which tilts the sky [default: 0]
    #[arg(long, value_name = "Z", allow_negative_numbers = true, value_parser = parse_finite)]
    pub player_z: Option<f64>,
    /// The `effects` of the dimension's type, such as minecraft:the_end
    #[arg(long, value_name = "ID")]
    pub effects: Option<Effects>,
    /// The `fixed_time` of the dimension's type
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    pub fixed_time: Option<i64>,
    /// As in Minecraft: 0 faces south, 90 west, 180 north and -90 east
    #[arg(long, value_name = "DEG", allow_negative_numbers = true, value_parser = parse_finite)]
    pub yaw: Option<f64>,
    /// As in Minecraft: -90 looks straight up and 90 straight down
    #[arg(long, value_name = "DEG", allow_negative_numbers = true, value_parser = parse_pitch)]
    pub pitch: Option<f64>,
    /// The field of view, from the top of the picture to the bottom [default: 70]
    #[arg(long, value_name = "DEG", value_parser = parse_field_of_view)]
    pub fov: Option<f64>,
}

fn parse_id(text: &str) -> Result<Id, &'static str> {
    Id::parse(text).ok_or("an id has only a-z, 0-9, `_`, `.` and `-`, and `/` after the colon")
}

fn parse_finite(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.abs() < 1e30);
    number.ok_or("it must be a number")
}

fn parse_pitch(text: &str) -> Result<f64, &'static str> {
    let pitch = parse_finite(text).ok().filter(|pitch| pitch.abs() <= 90.0);
    pitch.ok_or("it must be from -90 to 90")
}

fn parse_field_of_view(text: &str) -> Result<f64, &'static str> {
    let degrees = parse_finite(text)
        .ok()
        .filter(|it| (0.01..=170.0).contains(it));
    degrees.ok_or("it must be from 0.01 to 170")
}

impl SkyOptions {
    /// The flags that give this frame again.
    pub fn of(observer: &Observer, moment: &Moment) -> Self {
        Self {
            dimension: observer.dimension().cloned(),
            tick: Some(moment.tick),
            player_z: Some(moment.player_z),
            effects: moment.dimension_type.map(|it| it.effects),
            fixed_time: moment.dimension_type.and_then(|it| it.fixed_time),
            ..Self::default()
        }
    }

    fn dimension_type(&self, observer: &Observer) -> Option<DimensionType> {
        let mut dimension_type = DimensionType::usual_for(observer.dimension()?);
        if let Some(effects) = self.effects {
            dimension_type = DimensionType {
                effects,
                fixed_time: None,
            };
        }
        dimension_type.fixed_time = self.fixed_time.or(dimension_type.fixed_time);
        Some(dimension_type)
    }

    /// Whichever angle is not given is that of a good view.
    fn camera(&self, frame: &SkyFrame) -> Camera {
        let good = frame.good_camera(frame.sky.subject());
        let given = game_camera(
            self.yaw.unwrap_or_default() as f32,
            self.pitch.unwrap_or_default() as f32,
            self.fov.map_or(FIELD_OF_VIEW_DEGREES, |fov| fov as f32),
        );
        Camera {
            yaw: if self.yaw.is_some() {
                given.yaw
            } else {
                good.yaw
            },
            pitch: if self.pitch.is_some() {
                given.pitch
            } else {
                good.pitch
            },
            ..given
        }
    }
}

/// What is wanted of the sky of one document.
pub struct SkyRequest<'a> {
    pub subject: SkySubject,
    /// Takes the place of `options.dimension`.
    pub observer: Option<Observer>,
    pub options: &'a SkyOptions,
    pub links: &'a Links,
    pub progress: &'a Progress,
}

impl SkyRequest<'_> {
    pub fn picture(&self, dome_options: &DomeOptions) -> Outcome<Picture> {
        let frame = self.frame()?;
        let camera = self.options.camera(&frame);
        self.picture_of(frame, camera, dome_options)
    }

    /// The view is narrowed until the subject is large enough to make out in a thumbnail.
    pub fn close_up(&self) -> Outcome<Picture> {
        /// How many times the subject's own height the picture spans.
        const MARGIN: f32 = 1.3;
        const NARROWEST_RADIANS: f32 = 0.1;

        let frame = self.frame()?;
        let mut camera = self.options.camera(&frame);
        if let Some(half_angle) = frame.sky.subject().and_then(|it| frame.half_angle_of(it)) {
            let filling = (2.0 * MARGIN * half_angle).max(NARROWEST_RADIANS);
            camera.field_of_view = camera.field_of_view.min(filling);
        }
        self.picture_of(frame, camera, &DomeOptions::default())
    }

    fn picture_of(
        &self,
        mut frame: SkyFrame,
        camera: Camera,
        dome_options: &DomeOptions,
    ) -> Outcome<Picture> {
        let dome = frame.dome(dome_options, self.progress)?;
        self.report_problems(&frame)?;
        let picture = Picture::new(dome.into(), camera);
        Ok(picture.annotated(move |overlay| Marks::ALL.draw(&frame, None, overlay)))
    }

    pub fn export(&self, sink: &mut dyn Sink) -> Outcome<()> {
        let frame = self.frame()?;
        self.report_problems(&frame)?;
        write_csv(&frame, sink.file("sky.csv")?)
    }

    fn frame(&self) -> Outcome<SkyFrame> {
        let options = self.options;
        let sky = Sky::load(self.links, Some(&self.subject), self.progress)?;
        let sky = Arc::new(sky);
        let observer = match (&self.observer, &options.dimension) {
            (Some(observer), _) => observer.clone(),
            (None, Some(dimension)) => Observer::Dimension(dimension.clone()),
            (None, None) => sky.default_observer(),
        };
        let mut moment = Moment {
            tick: 0,
            player_z: options.player_z.unwrap_or_default(),
            dimension_type: options.dimension_type(&observer),
        };
        moment.tick = match options.tick {
            Some(tick) => tick,
            None => sky.good_tick(&observer, moment, sky.subject())?,
        };
        sky.frame(&observer, &moment)
    }

    fn report_problems(&self, frame: &SkyFrame) -> Outcome<()> {
        if let Some(fatal) = frame.problems.iter().find(|problem| problem.is_fatal()) {
            return Err(Failure::Refused(fatal.to_string()));
        }
        for problem in &frame.problems {
            self.progress.warn(problem.to_string());
        }
        if let Some(body) = frame.sky.subject()
            && let Some(why) = frame.why_hidden(body)
        {
            let name = frame.sky.body(body).name();
            let warning = format!("A player would not see {name}. {}", why.sentence);
            self.progress.warn(warning);
        }
        Ok(())
    }
}
