//! Generated star clusters for games.
