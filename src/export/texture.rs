//! An image for a surface: its pixels for the preview, and its file for exports.

use std::io::{self, Cursor};
use std::sync::{Arc, OnceLock};

use image::buffer::ConvertBuffer;
use image::{ImageFormat, ImageReader, RgbImage, RgbaImage};

use crate::progress::{Failure, Outcome};
use crate::scene::MAX_IMAGE_SIDE;

#[derive(Debug)]
pub struct Texture {
    pub pixels: Arc<RgbaImage>,
    format: ImageFormat,
    file: OnceLock<Arc<[u8]>>,
}

impl Texture {
    /// Reads a PNG or JPEG file. Exports carry that file unchanged.
    pub fn decode(file: Arc<[u8]>) -> Outcome<Self> {
        let format = match image::guess_format(&file) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => format,
            _ => return Err(Failure::Refused("it is not a PNG or JPEG image".into())),
        };
        let reader = || ImageReader::with_format(Cursor::new(&file[..]), format);
        let damaged = |error| Failure::Refused(format!("the image is damaged: {error}"));
        let (width, height) = reader().into_dimensions().map_err(damaged)?;
        if width.max(height) > MAX_IMAGE_SIDE {
            return Err(Failure::Refused(format!(
                "it is {width} × {height} pixels, past the limit of 8,192 a side"
            )));
        }
        Ok(Self {
            pixels: Arc::new(reader().decode().map_err(damaged)?.into_rgba8()),
            format,
            file: file.into(),
        })
    }

    /// An opaque image of our own, exported as PNG.
    pub fn generated(pixels: RgbaImage) -> Self {
        Self {
            pixels: Arc::new(pixels),
            format: ImageFormat::Png,
            file: OnceLock::new(),
        }
    }

    pub fn file(&self) -> io::Result<&[u8]> {
        if let Some(file) = self.file.get() {
            return Ok(file);
        }
        let opaque: RgbImage = self.pixels.convert();
        let mut file = Cursor::new(Vec::new());
        opaque
            .write_to(&mut file, self.format)
            .map_err(io::Error::other)?;
        Ok(self.file.get_or_init(|| file.into_inner().into()))
    }

    pub fn extension(&self) -> &'static str {
        self.format.extensions_str()[0]
    }

    pub fn media_type(&self) -> &'static str {
        self.format.to_mime_type()
    }
}
