//! The inner loops, written once over a small vector interface and chosen at run time.
//!
//! ```text
//! simd                        the operations on a strip that an instruction set supplies
//! avx512 avx2 neon portable   the instruction sets
//! lanes                       those operations as operators, and numbers made of them
//! sources, pull               moves: where they lead, and reading what is there
//! lookahead, prefetch         asking for memory before it is needed
//! atomic                      strips that several threads change
//! mirror, scan                rearranging, counting and listing a block
//! ```

mod atomic;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod lanes;
pub mod lookahead;
mod mirror;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
mod prefetch;
mod pull;
mod scan;
mod simd;
mod sources;

pub use atomic::atomic_tiles;
pub use lanes::Lanes;
pub use prefetch::prefetch;
pub use pull::{Moves, Pulled};
pub use simd::Simd;
pub use sources::{MoveKind, OnRings};

use crate::error::{RequestProblem, Result};

/// An instruction set that this processor has. All give the same results.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(pub(crate) Kind);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
    Portable(portable::Portable),
}

impl Kernel {
    /// The kernels that run here, fastest first.
    pub fn available() -> Vec<Kernel> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Kind::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Kind::Avx2),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            neon::Neon::detect().map(Kind::Neon),
            Some(Kind::Portable(portable::Portable)),
        ];
        kinds.into_iter().flatten().map(Kernel).collect()
    }

    /// The kernel that `TRILHA_KERNEL` names, or else the fastest.
    pub fn chosen() -> Result<Kernel> {
        let available = Kernel::available();
        let Some(wanted) = std::env::var_os("TRILHA_KERNEL").filter(|name| !name.is_empty()) else {
            return Ok(available[0]);
        };
        available.iter().copied().find(|kernel| wanted.eq_ignore_ascii_case(kernel.name())).ok_or_else(|| {
            let available = available.iter().map(|kernel| kernel.name()).collect();
            RequestProblem::UnknownKernel { name: wanted.to_string_lossy().into_owned(), available }.into()
        })
    }

    /// How long a solve takes, against AVX2. NEON has not been timed: it is taken to be like AVX2
    /// at half the width.
    pub fn slowness(self) -> f64 {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(_) => 0.9,
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => 1.0,
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Kind::Neon(_) => 1.4,
            Kind::Portable(_) => 3.6,
        }
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => "avx2",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Kind::Neon(_) => "neon",
            Kind::Portable(_) => "portable",
        }
    }
}

/// Compiles `$work` once for each instruction set, with `$simd` standing for it, and runs the one
/// that `$kernel` names. The instructions reach only as far as code is inlined, so the functions
/// and closures that `$work` calls must be `#[inline(always)]`.
///
/// Each use declares functions of its own, so that a profile names the caller and the instruction set.
macro_rules! dispatch {
    ($kernel:expr, $simd:ident => $work:expr) => {
        match $kernel.0 {
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::Kind::Avx512($simd) => {
                #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi2,avx512vpopcntdq")]
                #[target_feature(enable = "gfni,avx2,bmi1,bmi2,lzcnt,popcnt")]
                fn avx512<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                $crate::kernels::dispatch!(@enabled avx512, $work)
            }
            #[cfg(target_arch = "x86_64")]
            $crate::kernels::Kind::Avx2($simd) => {
                #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
                fn avx2<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                $crate::kernels::dispatch!(@enabled avx2, $work)
            }
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            $crate::kernels::Kind::Neon($simd) => $work,
            $crate::kernels::Kind::Portable($simd) => $work,
        }
    };
    (@enabled $with_features:ident, $work:expr) => {{
        let work = $crate::kernels::called_once(
            #[inline(always)]
            || $work,
        );
        #[allow(unsafe_code)]
        // SAFETY: the arm has matched a value that exists only where `detect` has found these features.
        let result = unsafe { $with_features(work) };
        result
    }};
}
pub(crate) use dispatch;

/// Changes nothing. An attribute such as `#[inline(always)]` can stand on a closure only where that is an argument.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn called_once<R, Work: FnOnce() -> R>(work: Work) -> Work {
    work
}
