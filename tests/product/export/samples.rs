//! `--sample`.

use std::collections::HashSet;

use super::export;
use crate::support::stdout;

fn lines(flags: &str) -> Vec<String> {
    stdout(&mut export(flags)).lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn a_sample_depends_on_its_seed_alone_and_grows_at_its_end() {
    // The small one is probed, and the large one searched for.
    let (small, large) =
        (lines("--sample 100 --seed 5 --threads 1"), lines("--sample 50000 --seed 5 --threads 3"));
    assert_eq!((small.len(), large.iter().collect::<HashSet<_>>().len()), (100, 50_000));
    assert_eq!(small, large[..100]);
    assert_ne!(small, lines("--sample 100 --seed 6"));
}

#[test]
fn a_sample_larger_than_the_selection_is_all_of_it() {
    for flags in ["--table 1+2v2+1", "--dtz 26", "--dtz 26 --all-symmetries", "--dtm 999"] {
        let (mut sample, mut all) = (lines(&format!("{flags} --sample {}", u64::MAX)), lines(flags));
        sample.sort();
        all.sort();
        assert_eq!(sample, all, "{flags}");
    }
    let remarks = export("--dtz 26 --sample 1000").output().unwrap().stderr;
    assert!(String::from_utf8(remarks).unwrap().contains("fewer rows than --sample"));
}

#[test]
fn every_stretch_of_the_selection_gets_its_share() {
    let sample: HashSet<_> = lines("--sample 20000 --seed 1").into_iter().collect();
    let all = lines("");
    let share = |stretch: &[String]| 20_000.0 * stretch.len() as f64 / all.len() as f64;
    let drawn = |stretch: &[String]| stretch.iter().filter(|&row| sample.contains(row)).count() as f64;
    let stretches = all.chunks(all.len().div_ceil(64));
    assert_eq!(stretches.clone().map(drawn).sum::<f64>(), 20_000.0);
    let chi_square: f64 =
        stretches.map(|stretch| (drawn(stretch) - share(stretch)).powi(2) / share(stretch)).sum();
    // Chance exceeds this once in a thousand, with 63 degrees of freedom.
    assert!(chi_square < 103.4, "{chi_square}");
}

#[test]
fn a_class_with_few_images_is_as_likely_as_any() {
    // One piece has four classes: two of 8 points, and the middle ring's two of 4.
    let in_middle_ring = |seed: &u32| {
        let row = &lines(&format!("--table 0+3v1+2 --sample 1 --seed {seed}"))[0];
        matches!(row.find('B'), Some(19 | 20))
    };
    let count = (0..200).filter(in_middle_ring).count();
    assert!((82..=118).contains(&count), "{count} of 200, where weighting by images would give 67");
}
