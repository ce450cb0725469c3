//! Criterion benchmarks of the kernels, a table solve and a look-up: `cargo bench --features bench --bench parts`.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use trilha::bench::{Change, Kernel, Layout, Mills, MoveKind, OnRings, Owner, Sides, Strip, View};
use trilha::{Colour, Position, Rules, Solver, Tablebase};

/// On the largest block of 8v8, with everything in the cache. Elements are bits.
fn kernels(criterion: &mut Criterion) {
    let layout = Layout::get(Sides { mover: 8, opponent: 8 });
    let block = layout.blocks.iter().max_by_key(|block| block.shape.strips()).expect("8v8 has blocks");
    let view = View::Full { layout, width: 1 };
    let from = vec![Strip::FULL; block.shape.strips()];
    let kind = MoveKind {
        owner: Owner::Mover,
        change: Change::Slide,
        mills: Mills::Without,
        rings: OnRings::Both,
        spokes: 0x55,
    };
    let mut group = criterion.benchmark_group("kernel");
    let mut out = from.clone();
    group.throughput(Throughput::Elements(512 * from.len() as u64));
    for kernel in Kernel::available() {
        group.bench_function(format!("pull/{}", kernel.name()), |bench| {
            bench.iter(|| {
                kernel.pull(
                    &mut std::iter::once((kind, &view)),
                    block,
                    block.shape.whole_grid().rows,
                    black_box(&mut out),
                )
            });
        });
        group.bench_function(format!("mirror/{}", kernel.name()), |bench| {
            bench.iter(|| kernel.mirror(block.shape, &from, black_box(&mut out)));
        });
    }
}

fn solve_into(directory: &tempfile::TempDir, pieces: u8) {
    Solver::new(directory, Rules::TRILHA).pieces(pieces).run().expect("the solve succeeds");
}

fn table_solve(criterion: &mut Criterion) {
    let empty = || tempfile::tempdir().expect("there is a temporary directory");
    criterion.benchmark_group("solve").sample_size(10).bench_function("up to 8 pieces", |bench| {
        bench.iter_batched_ref(empty, |directory| solve_into(directory, 8), BatchSize::PerIteration);
    });
}

fn look_up(criterion: &mut Criterion) {
    let directory = tempfile::tempdir().expect("there is a temporary directory");
    solve_into(&directory, 10);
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

criterion_group!(benches, kernels, table_solve, look_up);
criterion_main!(benches);
