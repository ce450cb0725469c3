//! Criterion benchmarks of a small solve with each kernel, and of a look-up: `cargo bench --bench parts`.

use std::process::Command;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use trilha::{Colour, Position, Rules, Solver, Tablebase};

/// Through the binary, since the environment chooses the kernel.
fn kernels(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve up to 9 pieces");
    for kernel in ["avx512", "avx2", "neon", "portable"] {
        let solve = || {
            let directory = tempfile::tempdir().expect("there is a temporary directory");
            let mut command = Command::new(env!("CARGO_BIN_EXE_trilha"));
            command.args(["solve", "--pieces", "9", "--tables"]).arg(directory.path());
            command.env("TRILHA_KERNEL", kernel).output().expect("the binary starts").status.success()
        };
        // The binary refuses a kernel that this processor lacks.
        if solve() {
            group.sample_size(10).bench_function(kernel, |bench| bench.iter(|| assert!(solve())));
        }
    }
}

fn look_up(criterion: &mut Criterion) {
    let directory = tempfile::tempdir().expect("there is a temporary directory");
    Solver::new(&directory, Rules::TRILHA).pieces(10).run().expect("the solve succeeds");
    let tables = Tablebase::open(&directory, Rules::TRILHA).expect("the tables open");
    let mut random = fastrand::Rng::with_seed(1);
    let mut board: [_; 24] = std::array::from_fn(|point| {
        (point < 10).then_some(if point < 6 { Colour::White } else { Colour::Black })
    });
    let mut shuffled = || {
        random.shuffle(&mut board);
        let mask =
            |colour| (0..24).filter(|&index| board[index] == Some(colour)).map(|index| 1 << index).sum();
        let masks = [Colour::White, Colour::Black].map(mask);
        Position::from_masks(Rules::TRILHA, masks, Colour::White, [0, 0]).expect("6v4 fits the rules")
    };
    criterion.bench_function("look-up/value in 6v4", |bench| {
        bench.iter_batched(&mut shuffled, |position| tables.value(&position), BatchSize::SmallInput);
    });
    criterion.bench_function("look-up/DTZ in 6v4", |bench| {
        bench.iter_batched(&mut shuffled, |position| tables.probe(&position), BatchSize::SmallInput);
    });
}

criterion_group!(benches, kernels, look_up);
criterion_main!(benches);
