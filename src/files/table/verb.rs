/// The kinds of run, each of which has its own usual columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verb {
    /// Solving.
    Solve,
    /// Solving, with a limit to count solutions up to.
    Count,
    /// Grading.
    Grade,
    /// Rating.
    Rate,
    /// Checking answers.
    Check,
    /// Checking several columns of answers, which adds to the columns of `Check`.
    CheckSeveral,
    /// Checking several samples of each answer, which does so too.
    CheckSamples,
    /// Tracing.
    Explain,
    /// Tracing by the rating's rules, which adds to the columns of `Explain`.
    ExplainRated,
    /// Writing prompts.
    Prompt,
    /// Writing chats too.
    Chat,
    /// Generating.
    Generate,
    /// Generating by rating or by rule, which adds to the columns of `Generate`.
    GenerateRated,
    /// Generating puzzles with some number of solutions, which does so too.
    GenerateCounted,
    /// `dedup` and `split`, which usually write the input's own columns.
    Curate,
    /// `augment`, which does so too.
    Augment,
}
