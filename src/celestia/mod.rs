//! What Celestia does with its files.
