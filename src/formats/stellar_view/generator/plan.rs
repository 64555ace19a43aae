//! Which runs of points a recipe asks for, and the walk through their random streams.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::block::{BLOCK, Block};
use super::geometry::{Ball, PointDistribution, Spiral, place, rotation_matrix};
use super::picker::TypePicker;
use super::recipe::{ConstellationStar, Core, Recipe};
use crate::base::progress::{Failure, Outcome};
use crate::base::text::grouped;
use crate::formats::stellar_view::info::{Info, Lod, PointKind, PointType};
use crate::formats::stellar_view::java_random::JavaRandom;

/// The limit for one field, and for all the fields in one view.
const MAX_POINTS: u64 = 5_000_000;

pub fn check_point_limit(points: u64) -> Outcome<()> {
    if points > MAX_POINTS {
        return Err(Failure::Refused(format!(
            "{} stars and clouds are past the limit of {} points",
            grouped(points),
            grouped(MAX_POINTS)
        )));
    }
    Ok(())
}

/// Consecutive points from one core, arm or constellation, in one level of detail.
#[derive(Clone, Debug)]
pub struct Run {
    /// `None` for dust.
    pub lod: Option<Lod>,
    /// The types that the points index.
    pub info: Arc<Info>,
    pub len: usize,
    /// The index of its arm in the file. `None` for a core or a constellation.
    pub arm: Option<usize>,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    /// The picker is made when first drawn from, so that counting points costs little.
    Random(Arc<OnceLock<TypePicker>>, PointDistribution),
    Constellation(Vec<ConstellationStar>),
}

impl Run {
    #[inline]
    pub fn point_type(&self, type_index: u16) -> &PointType {
        const STAR: PointType = PointType::built_in(PointKind::Stars);
        const DUST: PointType = PointType::built_in(PointKind::Dust);
        let built_in = if self.lod.is_some() { &STAR } else { &DUST };
        let listed = self.info.types.get(usize::from(type_index));
        listed.unwrap_or(built_in)
    }

    /// Whether it is the dust of an arm.
    pub(super) fn tapers(&self) -> bool {
        match &self.origin {
            Origin::Random(_, distribution) => distribution.spiral.is_some() && self.lod.is_none(),
            Origin::Constellation(_) => false,
        }
    }

    /// An arm's clouds shrink toward its tip.
    pub(super) fn size_factor(&self, index: usize) -> f64 {
        if self.tapers() {
            1.0 / (1.0 + index as f64 / self.len as f64) + 0.2
        } else {
            1.0
        }
    }

    /// Completes a block that the [`Walk`] has drawn.
    pub(super) fn place(&self, block: &mut Block) {
        match &self.origin {
            Origin::Random(_, distribution) => place(distribution, block),
            Origin::Constellation(stars) => {
                for (index, star) in block.indices().zip(&stars[block.first..]) {
                    [block.x[index], block.y[index], block.z[index]] = star.position_ly;
                    block.rotation_radians[index] = star.rotation_radians;
                    block.size[index] = star.look.size.min;
                    block.brightness[index] = star.look.brightness.min;
                    block.type_index[index] = (block.first + index) as u16;
                }
            }
        }
    }
}

/// How many points a field has, which is known without making them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub stars_by_lod: [u64; 3],
    pub dust_clouds: u64,
}

impl Totals {
    pub fn stars(&self) -> u64 {
        self.stars_by_lod.iter().sum()
    }

    pub fn points(&self) -> u64 {
        self.stars() + self.dust_clouds
    }
}

/// Runs in the game's order: the three levels of detail, then dust.
#[derive(Clone, Debug)]
pub struct Plan {
    seed: i64,
    pub(super) runs: Vec<Run>,
}

impl Plan {
    /// Negative counts, which crash the game and are reported, make no points.
    pub fn new(recipe: &Recipe) -> Self {
        let mut planner = Planner {
            recipe,
            rotation: rotation_matrix(recipe.angles_radians),
            pickers: HashMap::new(),
            runs: Vec::new(),
        };
        for lod in Lod::ALL {
            planner.add_stars(lod);
        }
        planner.add_dust();
        Self {
            seed: recipe.shape.seed,
            runs: planner.runs,
        }
    }

    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        for run in &self.runs {
            match run.lod {
                Some(lod) => totals.stars_by_lod[lod.index()] += run.len as u64,
                None => totals.dust_clouds += run.len as u64,
            }
        }
        totals
    }

    pub(super) fn walk(&self) -> Outcome<Walk<'_>> {
        check_point_limit(self.totals().points())?;
        Ok(Walk {
            runs: &self.runs,
            done_in_run: 0,
            stars: [0, 1, 2].map(|offset| JavaRandom::new(self.seed.wrapping_add(offset))),
            dust: JavaRandom::new(self.seed),
        })
    }
}

/// Goes through a plan's blocks in order.
pub(super) struct Walk<'a> {
    runs: &'a [Run],
    done_in_run: usize,
    stars: [JavaRandom; 3],
    dust: JavaRandom,
}

impl<'a> Walk<'a> {
    /// Draws the next block, and returns the run that is to place it.
    pub fn draw(&mut self, block: &mut Block) -> Option<&'a Run> {
        let (run, later) = self.runs.split_first()?;
        block.first = self.done_in_run;
        block.len = BLOCK.min(run.len - block.first);
        if let Origin::Random(picker, _) = &run.origin {
            let stream = match run.lod {
                Some(lod) => &mut self.stars[lod.index()],
                None => &mut self.dust,
            };
            let picker = picker.get_or_init(|| TypePicker::new(&run.info, run.lod));
            picker.draw(stream, block);
        }
        self.done_in_run += block.len;
        if self.done_in_run == run.len {
            self.runs = later;
            self.done_in_run = 0;
        }
        Some(run)
    }
}

struct Planner<'a> {
    recipe: &'a Recipe,
    rotation: glam::DMat3,
    /// Runs that draw on one info and level share a picker, since a long list makes one costly.
    pickers: HashMap<(*const Info, Option<Lod>), Arc<OnceLock<TypePicker>>>,
    runs: Vec<Run>,
}

impl Planner<'_> {
    fn add_stars(&mut self, lod: Lod) {
        let Recipe {
            shape,
            star_info,
            constellations,
            ..
        } = self.recipe;
        let split = star_info.splitter();
        let mut core_count = split(shape.stars.count)[lod.index()];
        for constellation in constellations {
            let in_level = constellation
                .stars
                .iter()
                .filter(|star| star.look.lod() == lod);
            let stars: Vec<ConstellationStar> = in_level.copied().collect();
            if constellation.displaces {
                core_count = core_count.saturating_sub(stars.len() as i32);
            }
            self.add_constellation(lod, &stars);
        }
        self.add_core(Some(lod), star_info, &shape.stars, core_count);
        for (index, arm) in shape.arms.iter().enumerate() {
            self.add_arm(Some(lod), star_info, index, split(arm.stars)[lod.index()]);
        }
    }

    fn add_constellation(&mut self, lod: Lod, stars: &[ConstellationStar]) {
        // Each star is a type of its own, and a point has 16 bits to name its type.
        for stars in stars.chunks(u16::MAX.into()) {
            let info = Info {
                point_kind: PointKind::Stars,
                types: stars.iter().map(|star| star.look).collect(),
            };
            self.runs.push(Run {
                lod: Some(lod),
                info: Arc::new(info),
                len: stars.len(),
                arm: None,
                origin: Origin::Constellation(stars.to_vec()),
            });
        }
    }

    fn add_dust(&mut self) {
        let Recipe {
            shape,
            dust_info,
            arm_dust_infos,
            ..
        } = self.recipe;
        self.add_core(None, dust_info, &shape.dust, shape.dust.count);
        for (index, (arm, own_info)) in shape.arms.iter().zip(arm_dust_infos).enumerate() {
            self.add_arm(
                None,
                own_info.as_ref().unwrap_or(dust_info),
                index,
                arm.dust_clouds,
            );
        }
    }

    fn add_core(&mut self, lod: Option<Lod>, info: &Arc<Info>, core: &Core, count: i32) {
        let radius = f64::from(self.recipe.shape.diameter_ly);
        let ball = Ball {
            radii: core.stretch.map(|stretch| stretch * radius),
            clumped: core.clumped,
        };
        self.add(lod, info, count, Some(ball), None);
    }

    fn add_arm(&mut self, lod: Option<Lod>, info: &Arc<Info>, index: usize, count: i32) {
        let arm = &self.recipe.shape.arms[index];
        // An arm's stars are scattered about its line, but its dust lies exactly on it.
        let ball = lod.map(|_| Ball {
            radii: [arm.thickness; 3],
            clumped: arm.clumped,
        });
        let spiral = Spiral {
            points: count as usize,
            half_turns: arm.length,
            start_degrees: arm.rotation_degrees,
            thickness: arm.thickness,
            ly_per_unit: f64::from(self.recipe.shape.diameter_ly) / 30.0,
        };
        self.add(lod, info, count, ball, Some((index, spiral)));
    }

    fn add(
        &mut self,
        lod: Option<Lod>,
        info: &Arc<Info>,
        count: i32,
        ball: Option<Ball>,
        arm: Option<(usize, Spiral)>,
    ) {
        if count <= 0 {
            return;
        }
        let (arm, spiral) = arm.unzip();
        let picker = self.pickers.entry((Arc::as_ptr(info), lod)).or_default();
        let distribution = PointDistribution {
            ball,
            spiral,
            rotation: self.rotation,
        };
        self.runs.push(Run {
            lod,
            info: info.clone(),
            len: count as usize,
            arm,
            origin: Origin::Random(picker.clone(), distribution),
        });
    }
}
