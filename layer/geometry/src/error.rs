//! What can be wrong with a mesh or a skeleton.

/// What is wrong with a mesh or a skeleton.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A list does not have an entry for each vertex.
    #[error("there are {found} {what} for {vertices} vertices: give one for each, or none")]
    Length {
        /// The list.
        what: &'static str,
        /// Its length.
        found: usize,
        /// The length that it should have.
        vertices: usize,
    },
    /// An index names something that is not there.
    #[error("{what} {index} does not exist: there are {count}")]
    Missing {
        /// The kind of thing.
        what: &'static str,
        /// The index.
        index: usize,
        /// How many there are.
        count: usize,
    },
    /// A number is infinite, or is no number.
    #[error("a {0} is not a finite number")]
    NotFinite(&'static str),
    /// The joint of this name is listed before its parent.
    #[error("the joint {0:?} comes before its parent: list parents first")]
    Order(String),
    /// Keyframes do not hold a whole number of poses.
    #[error("{transforms} transforms are no whole number of poses of {joints} joints")]
    PartialPose {
        /// How many were given.
        transforms: usize,
        /// How many make a pose.
        joints: usize,
    },
}
