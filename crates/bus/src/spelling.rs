//! "Did you mean" for misspelt names.

/// The candidate closest to `word`, ignoring letter case, if one is close enough to be a slip.
fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 200;
    if word.len() > LONGEST_NAME {
        return None;
    }
    let word = word.to_lowercase();
    let tolerated = word.len().div_ceil(3);
    candidates
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(&word, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= tolerated)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// The end of an error message that offers the nearest name, or nothing.
///
/// ```
/// assert_eq!(rasterbox_bus::suggestion("fier", ["fire", "plasma"]), "; did you mean `fire`?");
/// assert_eq!(rasterbox_bus::suggestion("water", ["fire", "plasma"]), "");
/// ```
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, candidates).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}
