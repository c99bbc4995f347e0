//! How a command ends.

/// A command's exit status. The greatest of several is the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Success = 0,
    /// The answer is no: a map that is not shown finishable, a failed expectation.
    No = 1,
    /// A wrong call or a file that cannot be read. Every error that a command returns ends so.
    Trouble = 2,
}
