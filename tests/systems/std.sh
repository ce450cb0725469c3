# Sourced by the scripts beside it, to get other systems' standard libraries.

work=${CARGO_TARGET_DIR:-$PWD/target}/systems

# Usage: get_std check|build TARGET...
# rustup has them ready. A machine with micromamba, where rustup may have no network, compiles them
# from conda-forge's copy of their source, only as far as a `cargo check` or a `cargo build` needs.
get_std() {
    local command=$1 target missing=()
    # An earlier call has set this, and it would outrank the flags with which the library is compiled.
    unset CARGO_ENCODED_RUSTFLAGS
    for target in "${@:2}"; do
        [ -d "$(rustc --print target-libdir --target "$target")" ] || missing+=("$target")
    done
    if [ ${#missing[@]} = 0 ]; then
        return
    elif command -v micromamba >/dev/null; then
        compile_std "$command" "${@:2}"
    else
        rustup target add "${missing[@]}"
    fi
}

compile_std() {
    local command=$1 version target
    version=$(rustc --version | cut -d' ' -f2)
    local root=$work/rust-$version
    local library=$root/source/lib/rustlib/src/rust/library
    [ -d "$library" ] || micromamba create --quiet --yes --prefix "$root/source" --channel conda-forge "rust-src=$version"

    local targets=("${@:2}")
    # The library is written with unstable features, which RUSTC_BOOTSTRAP lets a stable compiler take.
    RUSTC_BOOTSTRAP=1 RUSTFLAGS="-Zforce-unstable-if-unmarked --cap-lints=allow" CARGO_PROFILE_DEV_DEBUG=false \
        cargo "$command" --quiet --locked --manifest-path "$library/std/Cargo.toml" --features panic-unwind \
        --target-dir "$root/$command" "${targets[@]/#/--target=}"

    local sysroot=$root/$command/sysroot
    for target in "${targets[@]}"; do
        local folder=$sysroot/lib/rustlib/$target/lib
        mkdir -p "$folder"
        cp -p "$root/$command/$target/debug/deps"/lib* "$folder"
        [[ $command = build && $target = *-windows-gnu ]] || continue
        # Every program for MinGW is linked between these two, which Cargo does not make.
        for object in rsbegin rsend; do
            RUSTC_BOOTSTRAP=1 rustc --target "$target" --emit obj -o "$folder/$object.o" "$library/rtstartup/$object.rs"
        done
    done
    export CARGO_ENCODED_RUSTFLAGS=--sysroot=$sysroot
}
